#include "core/methods/solid/centre_line.h"

#include <Eigen/Geometry>

#include "core/linalg/sparse_solver.h"
#include "core/mesh/shape/surface.h"

namespace manifold {
namespace {

// Enough that the corners between nodes do not show in the result.
constexpr double nodes_per_smoothing = 4;
constexpr Index least_nodes = 16;
// Each step leaves the pipe's radius over that of its bend of the error.
constexpr int search_steps = 8;

Index node_count(const Vector& stations, double smoothing) {
  const double wanted =
      nodes_per_smoothing * (stations.maxCoeff() - stations.minCoeff()) / smoothing;
  return least_nodes + static_cast<Index>(std::min(wanted, static_cast<double>(stations.size())));
}

}  // namespace

CentreLine::CentreLine(const Matrix& points, const Vector& stations, const Vector& weights,
                       double smoothing)
    : start_(stations.minCoeff()),
      nodes_(node_count(stations, smoothing)),
      spacing_((stations.maxCoeff() - start_) / static_cast<double>(nodes_.size() - 1)) {
  const Matrix centres = fit_centres(points, stations, weights, smoothing);
  const auto last = static_cast<Id>(centres.rows() - 1);
  for (Id index = 0; index <= last; ++index) {
    Node& node = nodes_[index];
    node.centre = position(centres, index);
    const Eigen::Vector3d along =
        (centres.row(std::min(index + 1, last)) - centres.row(std::max(index - 1, 0))).normalized();
    Eigen::Vector3d across = along.unitOrthogonal();
    node.length = 0;
    if (index > 0) {
      const Node& before = nodes_[index - 1];
      across = along.cross(before.axes.row(1).transpose()).cross(along).normalized();
      node.length = before.length + (node.centre - before.centre).norm();
    }
    node.axes << along.transpose(), across.transpose(), along.cross(across).transpose();
  }
}

std::pair<Index, double> CentreLine::locate(double station) const {
  const double place = (station - start_) / spacing_;
  const auto node =
      static_cast<Index>(std::fmin(std::fmax(place, 0), static_cast<double>(nodes_.size() - 2)));
  return {node, place - static_cast<double>(node)};
}

// Least squares with a penalty on third differences, which leaves a steady bend alone.
Matrix CentreLine::fit_centres(const Matrix& points, const Vector& stations, const Vector& weights,
                               double smoothing) const {
  const Index count = size_of(nodes_);
  Matrix centres = Matrix::Zero(count, 3);
  SparseMatrix normal(count, count);
  normal.reserve(Eigen::VectorXi::Constant(count, 4));
  const auto add_equation = [&](Index first, const auto& factors, double weight) {
    for (Index column = 0; column < factors.size(); ++column) {
      for (Index row = column; row < factors.size(); ++row) {
        normal.coeffRef(first + row, first + column) += weight * factors[row] * factors[column];
      }
    }
  };
  const double penalty =
      weights.sum() / static_cast<double>(count) * std::pow(smoothing / spacing_, 6);
  for (Index node = 0; node + 3 < count; ++node) {
    add_equation(node, Eigen::Vector4d(1, -3, 3, -1), penalty);
  }
  for (Index point = 0; point < points.rows(); ++point) {
    const auto [node, share] = locate(stations[point]);
    const Eigen::Vector2d shares(1 - share, share);
    add_equation(node, shares, weights[point]);
    centres.middleRows<2>(node) += weights[point] * shares * points.row(point);
  }
  normal.makeCompressed();
  SparseSolver solver(normal);
  solver.factorize(normal);
  solver.solve(centres);
  return centres;
}

Eigen::Vector3d CentreLine::straightened(const Eigen::Vector3d& point, double station) const {
  Eigen::Vector3d place;
  for (int step = 0; step < search_steps; ++step) {
    const auto [index, beyond] = locate(station);
    const double share = std::clamp(beyond, 0.0, 1.0);
    const Node& from = nodes_[index];
    const Node& to = nodes_[index + 1];
    const double length = to.length - from.length;
    place = (from.axes + share * (to.axes - from.axes)) *
            (point - from.centre - share * (to.centre - from.centre));
    station += spacing_ * (share - beyond + place.x() / length);
    place.x() += from.length + share * length;
  }
  return place;
}

double CentreLine::sag() const {
  const auto chord =
      Eigen::ParametrizedLine<double, 3>::Through(nodes_.front().centre, nodes_.back().centre);
  double largest = 0;
  for (const Node& node : nodes_) {
    largest = std::max(largest, chord.distance(node.centre));
  }
  return largest;
}

}  // namespace manifold
