#pragma once

#include "core/mesh/shape/surface.h"
#include "core/methods/springs/springs.h"

// For these two kinds of fit the cells give the result. Springs on a small coarse level show the
// way there, and the last frames blend into it.
namespace manifold {

/// Lays a connected, cut surface in the plane without flipping a triangle.
Fit surface_fit(const Samples& vertices, const Graph& graph, const std::vector<Triangle>& triangles,
                const DeformationOptions& options, const Progress& progress);

/// Straightens a connected solid if it is a bent pipe or bar; any other keeps its shape.
Fit solid_fit(const Samples& vertices, const Graph& graph, const DeformationOptions& options,
              const Progress& progress);

}  // namespace manifold
