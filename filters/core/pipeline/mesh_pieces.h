#pragma once

#include "core/deformation/piece.h"
#include "core/mesh/mesh.h"

// For these two kinds of piece the cells give the result. Springs on a small coarse level show the
// way there, and the last frames blend into it.
namespace manifold {

/// Lays a connected, cut surface in the plane without flipping a triangle.
Piece surface_piece(const Samples& vertices, const Graph& graph,
                    const std::vector<Triangle>& triangles, const DeformationOptions& options,
                    const Progress& progress);

/// Straightens a connected solid if it is a bent pipe or bar; any other keeps its shape.
Piece solid_piece(const Samples& vertices, const Graph& graph, const DeformationOptions& options,
                  const Progress& progress);

}  // namespace manifold
