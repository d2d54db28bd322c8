#pragma once

#include "core/api/outcome.h"
#include "core/geometry/local_geometry.h"

// The figures that are added to the outcome of a cloud while its rows are still the samples.
namespace manifold {

/// The local dimension, of the whole and around each sample.
void add_local_dimensions(const LocalGeometry& geometry, Outcome& outcome);

/// `unit` turns the samples' lengths into those of the coordinates.
void add_reconstruction(const Samples& samples, double unit, Embedding& embedding);

}  // namespace manifold
