#include "core/geometry/tangents.h"

#include <Eigen/Eigenvalues>
#include <cmath>

#include "core/base/subset.h"

namespace manifold {
namespace {

constexpr Index nodes_per_task = 64;
// Callers take up to this many axes.
constexpr Index most_axes = 4;

template <int Width>
PrincipalAxes weighted_axes(const Matrix& places, const Vector& masses, Id centre,
                            Span<const Id> around) {
  using Square = Eigen::Matrix<double, Width, Width>;
  using Offset = Eigen::Matrix<double, 1, Width>;
  const auto mass_of = [&](Id node) { return masses.size() > 0 ? masses[node] : 1; };
  double total = mass_of(centre);
  Offset sum = Offset::Zero(places.cols());
  Square scatter = Square::Zero(places.cols(), places.cols());
  for (const Id node : around) {
    const Offset offset = places.row(node) - places.row(centre);
    total += mass_of(node);
    sum += mass_of(node) * offset;
    scatter.noalias() += (mass_of(node) * offset.transpose()).lazyProduct(offset);
  }
  scatter.noalias() -= (sum.transpose() / total).lazyProduct(sum);
  Eigen::SelfAdjointEigenSolver<Square> solver;
  solver.computeDirect(scatter / total);
  return {places.row(centre) + sum / total, solver.eigenvectors().rowwise().reverse().transpose(),
          solver.eigenvalues().reverse().cwiseMax(0)};
}

// With fewer nodes than columns, their products with each other are the smaller matrix.
PrincipalAxes axes_of_few(const Matrix& places, const Vector& masses, Id centre,
                          Span<const Id> around) {
  std::vector<Id> nodes(around.begin(), around.end());
  nodes.push_back(centre);
  Vector shares = masses.size() > 0 ? rows_of(masses, nodes) : Vector::Ones(size_of(nodes));
  shares /= shares.sum();
  Matrix offsets = rows_of(places, nodes).rowwise() - places.row(centre);
  const RowVector mean = shares.transpose() * offsets;
  offsets = shares.cwiseSqrt().asDiagonal() * (offsets.rowwise() - mean);
  const Spectrum spectrum =
      leading_spectrum(offsets.lazyProduct(offsets.transpose()), offsets.rows());
  PrincipalAxes plane{places.row(centre) + mean, spectrum.vectors * offsets,
                      Vector::Zero(places.cols())};
  plane.variances.head(offsets.rows()) = spectrum.values.cwiseMax(0);
  // An axis without variance would be round-off, and point anywhere.
  const Vector lengths = plane.axes.rowwise().norm();
  plane.axes = holds_variance(spectrum.values, negligible_variance)
                   .select(lengths.cwiseInverse(), 0)
                   .matrix()
                   .asDiagonal() *
               plane.axes;
  return plane;
}

}  // namespace

Place off_plane(const Eigen::Ref<const Matrix>& axes, Place offset) {
  for (const auto& axis : axes.rowwise()) {
    offset -= axis.dot(offset) * axis;
  }
  return offset;
}

double squared_height(const PrincipalAxes& plane, Index dimension, const Matrix& places,
                      Index node) {
  return off_plane(plane.axes.topRows(dimension), places.row(node) - plane.mean).squaredNorm();
}

PrincipalAxes local_axes(const Matrix& places, const Vector& masses, Id centre,
                         Span<const Id> around) {
  if (around.size() >= most_axes && around.size() + 1 < places.cols()) {
    return axes_of_few(places, masses, centre, around);
  }
  return places.cols() == 3 ? weighted_axes<3>(places, masses, centre, around)
                            : weighted_axes<Eigen::Dynamic>(places, masses, centre, around);
}

std::vector<PrincipalAxes> local_planes(const Graph& graph, const Matrix& places, Index dimension) {
  // The node's own neighbours are taken in any case.
  constexpr Index nodes_per_axis = 4;
  std::vector<PrincipalAxes> planes(graph.node_count());
  const auto fit = [&](Index node) {
    const std::vector<Id> near =
        graph.nodes_around(static_cast<Id>(node), nodes_per_axis * dimension);
    planes[node] = local_axes(places, {}, near[0], {near.data() + 1, near.data() + near.size()});
    planes[node].axes.conservativeResizeLike(Matrix::Zero(dimension, places.cols()));
  };
  parallel_each(graph.node_count(), fit, nodes_per_task);
  return planes;
}

}  // namespace manifold
