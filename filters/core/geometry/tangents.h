#pragma once

#include "core/data/options.h"
#include "core/graph/graph.h"
#include "core/linalg/pca.h"

namespace manifold {

/// The principal axes of `centre` and the nodes `around` it. `masses` weighs the nodes, unless it
/// is empty. Of many columns, axes without variance may be zero or, past the fourth, left out.
PrincipalAxes local_axes(const Matrix& places, const Vector& masses, Id centre,
                         Span<const Id> around);

/// The squared distance of a node from the flat space of a plane's first axes.
double squared_height(const PrincipalAxes& plane, Index dimension, const Matrix& places,
                      Index node);

/// A row of places, which needs no allocation.
using Place = Eigen::Matrix<double, 1, Eigen::Dynamic, Eigen::RowMajor, 1, working_axes>;

/// The part of `offset` that is not along the `axes`.
Place off_plane(const Eigen::Ref<const Matrix>& axes, Place offset);

/// The first `dimension` axes of each node's neighbourhood, and all its variances.
std::vector<PrincipalAxes> local_planes(const Graph& graph, const Matrix& places, Index dimension);

}  // namespace manifold
