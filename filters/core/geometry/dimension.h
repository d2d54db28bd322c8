#pragma once

#include "core/geometry/dimension_figures.h"
#include "core/graph/graph.h"

namespace manifold {

/// Counts the real axes of a connected graph that has been stretched into `positions`. Variance
/// cannot tell: a long strip has nearly all of it on one axis. A real axis carries its share of
/// the edges, and reaches further than noise does. The local dimension is that of the graph's
/// neighbourhoods on the real axes. `most_axes` is how many the samples had.
Dimension estimate_dimension(const Graph& graph, const Matrix& positions, Index most_axes);

/// Enough nodes to span a tangent space even at a corner.
constexpr Index tangent_nodes = 20;

/// The mean share of variance on each principal axis of some neighbourhoods of `nodes` nodes.
Vector tangent_spectrum(const Graph& graph, const Matrix& positions, Index nodes = tangent_nodes);

/// A few dozen samples of five equal axes show the last with a quarter of the first's variance.
constexpr double spanning_ratio = 0.17;

/// Across a thin shape, a real width is filled evenly, while noise is a bell.
bool is_bell_shaped(const Vector& centred);

/// How many axes of such a spectrum are more than noise or curvature.
int spanned_axes(const Vector& spectrum);

}  // namespace manifold
