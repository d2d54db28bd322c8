#include "core/geometry/rest_lengths.h"

#include <Eigen/Cholesky>
#include <cmath>
#include <utility>

#include "core/base/parallel.h"

namespace manifold {
namespace {

constexpr Index nodes_per_task = 64;

struct Tangent {
  /// Orthonormal rows.
  Matrix axes;
  /// The node, put on its face if it is at a crease.
  Place foot;
  /// Whether the axes are those of a neighbour, whose surroundings keep to one face.
  bool is_at_crease;
};

// A fitted plane is tangent only in the middle of its nodes. If a quadratic through the node
// explains its neighbours' heights, the place is smooth, and the axes are tilted to be tangent at
// the node.
bool tilt_if_smooth(const Graph& graph, const Matrix& places, Index node, Matrix& axes) {
  // With fewer neighbours than this beyond the number of terms, a fit could be chance.
  constexpr Index spare = 4;
  // Noise and creases leave more of the heights' variance.
  constexpr double unexplained = 0.01;
  const Index dimension = axes.rows();
  const Span<const Arc> arcs = graph.arcs(node);
  Eigen::MatrixXd terms(arcs.size(), dimension * (dimension + 3) / 2);
  if (terms.rows() < terms.cols() + spare) {
    return false;
  }
  Matrix heights(arcs.size(), places.cols());
  for (Index row = 0; row < arcs.size(); ++row) {
    const Place offset = places.row(arcs[row].to) - places.row(node);
    heights.row(row) = off_plane(axes, offset);
    for (Index axis = 0, term = dimension; axis < dimension; ++axis) {
      terms(row, axis) = axes.row(axis).dot(offset);
      for (Index other = 0; other <= axis; ++other) {
        terms(row, term++) = terms(row, axis) * terms(row, other);
      }
    }
  }
  const Matrix fit = terms.transpose().lazyProduct(terms).eval().ldlt().solve(
      terms.transpose().lazyProduct(heights).eval());
  const bool is_smooth = (heights - terms.lazyProduct(fit)).squaredNorm() <
                         unexplained * (heights.rowwise() - heights.colwise().mean()).squaredNorm();
  for (Index axis = 0; axis < dimension && is_smooth; ++axis) {
    axes.row(axis) = off_plane(axes.topRows(axis), axes.row(axis) + fit.row(axis)).normalized();
  }
  return is_smooth;
}

std::vector<Tangent> tangent_spaces(const Graph& graph, const Matrix& places,
                                    const std::vector<PrincipalAxes>& planes) {
  // A neighbour's plane replaces a node's own if it leaves less than this share of the misfit.
  constexpr double clearly_flatter = 0.15;
  // The misfit is the plane's thickness, plus this much of the node's squared height above it.
  constexpr double height_weight = 0.3;
  const Index dimension = planes[0].axes.rows();
  const Index normals = places.cols() - dimension;
  std::vector<Tangent> tangents(graph.node_count());
  const auto choose = [&](Index node) {
    tangents[node] = {planes[node].axes, places.row(node), false};
    if (tilt_if_smooth(graph, places, node, tangents[node].axes)) {
      return;
    }
    const auto misfit = [&](Index other) {
      const PrincipalAxes& plane = planes[other];
      return plane.variances.tail(normals).sum() +
             height_weight * squared_height(plane, dimension, places, node);
    };
    Index best = node;
    double least = clearly_flatter * misfit(node);
    for (const Arc& arc : graph.arcs(node)) {
      if (const double other = misfit(arc.to); other < least) {
        least = other;
        best = arc.to;
      }
    }
    const PrincipalAxes& plane = planes[best];
    Tangent& tangent = tangents[node] = {plane.axes, places.row(node), best != node};
    if (tangent.is_at_crease) {
      tangent.foot -= off_plane(tangent.axes, tangent.foot - plane.mean);
    }
  };
  parallel_each(graph.node_count(), choose, nodes_per_task);
  return tangents;
}

// What a path adds to the square of its chord. `there` and `back` are the heights of each end above
// the other one's tangent space.
double squared_detour(const Place& there, const Place& back, bool is_at_crease) {
  // The cosine of the sharpest crease. Opposite heights are noise.
  constexpr double sharpest = -0.7;
  const double heights = there.norm() * back.norm();
  if (is_at_crease && there.dot(back) > sharpest * heights) {
    return 2 * heights * heights / (heights + there.dot(back));
  }
  // If both ends bend to the same side, the path is an arc and longer than the chord. If they lie
  // on opposite sides, that is noise, which made the chord too long.
  constexpr double arc = 1.0 / 12;
  return arc * (there + back).squaredNorm() - (there - back).squaredNorm() / 4;
}

}  // namespace

Vector measure_along(Graph& graph, const Matrix& places, const std::vector<PrincipalAxes>& planes) {
  // No edge becomes shorter than this share of its chord.
  constexpr double least_share = 0.5;
  // The squared sine between a chord and the tangent spaces at which the trust is a half.
  constexpr double steep = 0.015;
  const std::vector<Tangent> tangents = tangent_spaces(graph, places, planes);
  std::vector<Edge> edges = graph.edges();
  Vector trust = Vector::Ones(size_of(edges));
  const auto measure = [&](Index index) {
    Edge& edge = edges[index];
    const double squared = (places.row(edge.ends[0]) - places.row(edge.ends[1])).squaredNorm();
    if (squared == 0) {
      return;
    }
    const Tangent& from = tangents[edge.ends[0]];
    const Tangent& to = tangents[edge.ends[1]];
    const Place chord = to.foot - from.foot;
    const Place there = off_plane(from.axes, chord);
    const Place back = off_plane(to.axes, -chord);
    const double path =
        chord.squaredNorm() + squared_detour(there, back, from.is_at_crease || to.is_at_crease);
    edge.length *= std::sqrt(std::max(least_share * least_share, path / squared));
    trust[index] =
        steep / (steep + std::min(1.0, (there.squaredNorm() + back.squaredNorm()) / (2 * squared)));
  };
  parallel_each(size_of(edges), measure, 4 * nodes_per_task);
  graph = {graph.node_count(), std::move(edges)};
  return trust;
}

}  // namespace manifold
