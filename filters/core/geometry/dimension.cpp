#include "core/geometry/dimension.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Of the first axis's share of the edges. A long tube's round axes have half; a leftover bend or
// bump has a sixth or less.
constexpr double least_share = 0.3;
// In edge lengths. Noise reaches about half an edge, since the edges span it.
constexpr double least_extent = 0.6;
// An axis is thin if it has less than this of the extent of the one before.
constexpr double thin = 0.1;

// The extent that an axis must exceed.
double extent_of_noise(const Dimension& dimension, const Matrix& turned, Index axis,
                       Index most_axes) {
  if (dimension.extents[axis] >= thin * dimension.extents[axis - 1]) {
    // In many dimensions, no axis is many edges long.
    return std::min(least_extent, dimension.extents[0] / 2);
  }
  // Noise would be about as strong on the next axis too, if there is one.
  const bool fills_the_rest =
      axis + 1 == most_axes || 2 * dimension.edge_shares[axis + 1] > dimension.edge_shares[axis];
  // In edge lengths. Where samples are denser than their noise, it reaches over several edges.
  constexpr double dense_noise = 2.5;
  return fills_the_rest && is_bell_shaped(turned.col(axis)) ? dense_noise : least_extent;
}

void count_real_axes(const Matrix& turned, Index most_axes, Dimension& dimension) {
  Index axis = 1;
  while (axis < most_axes && dimension.edge_shares[axis] > least_share * dimension.edge_shares[0] &&
         dimension.extents[axis] > extent_of_noise(dimension, turned, axis, most_axes)) {
    ++axis;
  }
  dimension.estimate = static_cast<int>(axis);
  // Extents that fall off gradually mark no last axis.
  constexpr double clear_drop = 0.75;
  const bool stands_out =
      axis == most_axes || dimension.extents[axis] < clear_drop * dimension.extents[axis - 1];
  // Several axes that still miss much of the edges are the spread of clusters, not a shape.
  constexpr Index several = 4;
  constexpr double most_edges = 0.7;
  const bool holds_edges = axis < several || dimension.edge_shares.head(axis).sum() > most_edges;
  dimension.is_low = axis <= highest_low_dimension && stands_out && holds_edges;
}

// For each column, its mean share of the squared lengths of the edges.
Vector edge_shares(const Graph& graph, const Matrix& positions) {
  Vector shares = Vector::Zero(positions.cols());
  RowVector gap(positions.cols());
  for (const Edge& edge : graph.edges()) {
    gap = (positions.row(edge.ends[0]) - positions.row(edge.ends[1])).cwiseAbs2();
    shares += gap / (gap.sum() + std::numeric_limits<double>::min());
  }
  return shares / graph.edges().size();
}

}  // namespace

bool is_bell_shaped(const Vector& centred) {
  // The kurtosis of an even spread is 1.8, and that of a bell 3.
  constexpr double between = 2.3;
  return centred.array().pow(4).mean() > between * std::pow(centred.array().square().mean(), 2);
}

Vector tangent_spectrum(const Graph& graph, const Matrix& positions, Index nodes) {
  // Enough neighbourhoods for a steady mean, at a cost that does not grow with the graph.
  constexpr Index trials = 48;
  const std::vector<Id> centres = spread_subset(graph.node_count(), trials);
  Vector spectrum = Vector::Zero(positions.cols());
  for (const Id centre : centres) {
    // The nearest of twice as many, so that the neighbourhood is round.
    std::vector<Id> near = graph.nodes_around(centre, 2 * nodes);
    const auto reach = [&](Id node) {
      return (positions.row(node) - positions.row(centre)).norm();
    };
    std::stable_sort(near.begin(), near.end(),
                     [&](Id first, Id second) { return reach(first) < reach(second); });
    near.resize(std::min(nodes, size_of(near)));
    const Vector variances = principal_axes(rows_of(positions, near), spectrum.size()).variances;
    spectrum += variances / (variances.sum() + std::numeric_limits<double>::min());
  }
  return spectrum / centres.size();
}

int spanned_axes(const Vector& spectrum) {
  return std::max(1, static_cast<int>((spectrum.array() > spanning_ratio * spectrum[0]).count()));
}

Dimension estimate_dimension(const Graph& graph, const Matrix& positions, Index most_axes) {
  const PrincipalAxes pca = principal_axes(positions, positions.cols());
  const Matrix turned = pca.project(positions);
  Dimension dimension;
  dimension.edge_shares = edge_shares(graph, turned);
  dimension.extents = pca.variances.cwiseSqrt() / mean_length(graph, turned);
  count_real_axes(turned, most_axes, dimension);
  // Enough nodes to show every axis, and few enough to be a small part of a loop.
  constexpr Index least_nodes = 8;
  constexpr Index most_nodes = 40;
  constexpr Index parts = 8;
  dimension.local_spectrum =
      tangent_spectrum(graph, turned.leftCols(dimension.estimate),
                       std::clamp(graph.node_count() / parts, least_nodes, most_nodes));
  dimension.local = spanned_axes(dimension.local_spectrum);
  return dimension;
}

}  // namespace manifold
