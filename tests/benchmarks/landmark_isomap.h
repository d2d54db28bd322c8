#pragma once

#include "core/search/neighbors.h"

// The baseline for speed. It shares only containers and loops with the product.
namespace manifold {

/// The `count` nearest to each of some points in space, itself included, by nanoflann's k-d tree
/// on all threads.
Neighbors library_neighbors(const Matrix& points, Index count);

/// Landmark Isomap (de Silva and Tenenbaum, 2003) of points in space, on two axes. Each of the
/// random landmarks gets a Dijkstra search, on all threads.
Matrix landmark_isomap(const Matrix& points, Index neighbors, Index landmarks);

}  // namespace manifold
