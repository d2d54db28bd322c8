#include "landmark_isomap.h"

#include <Eigen/Eigenvalues>
#include <nanoflann.hpp>
#include <queue>

#include "core/base/subset.h"

namespace manifold {
namespace {

using Step = std::pair<double, Id>;

Lists<Step> both_ways(const Neighbors& near) {
  return collect_lists<Step>(near.ids.rows(), [&](const auto& add) {
    for (Id point = 0; point < near.ids.rows(); ++point) {
      for (Index rank = 1; rank < near.ids.cols(); ++rank) {
        const Id other = near.ids(point, rank);
        add(point, {near.distances(point, rank), other});
        if ((near.ids.row(other).array() != point).all()) {
          add(other, {near.distances(point, rank), point});
        }
      }
    }
  });
}

RowVector path_lengths(const Lists<Step>& graph, Id source) {
  RowVector lengths = RowVector::Constant(graph.size(), INFINITY);
  std::priority_queue<Step, std::vector<Step>, std::greater<>> queue;
  lengths[source] = 0;
  queue.emplace(0, source);
  while (!queue.empty()) {
    const auto [length, point] = queue.top();
    queue.pop();
    if (length > lengths[point]) {
      continue;
    }
    for (const auto& [step, other] : graph[point]) {
      if (length + step < lengths[other]) {
        lengths[other] = length + step;
        queue.emplace(lengths[other], other);
      }
    }
  }
  return lengths;
}

}  // namespace

Neighbors library_neighbors(const Matrix& points, Index count) {
  using Tree = nanoflann::KDTreeEigenMatrixAdaptor<Matrix, 3, nanoflann::metric_L2_Simple>;
  constexpr int leaf_size = 16;
  const Tree tree(3, std::cref(points), leaf_size);
  Neighbors near(points.rows(), count);
  parallel_blocks(points.rows(), light_block / count, [&](Index begin, Index end) {
    std::vector<Index> ids(count);
    for (Index point = begin; point < end; ++point) {
      tree.query(&points(point, 0), count, ids.data(), &near.distances(point, 0));
      std::copy(ids.begin(), ids.end(), &near.ids(point, 0));
      near.distances.row(point) = near.distances.row(point).cwiseSqrt();
    }
  });
  return near;
}

Matrix landmark_isomap(const Matrix& points, Index neighbors, Index landmarks) {
  const Lists<Step> graph = both_ways(library_neighbors(points, neighbors + 1));
  const std::vector<Id> chosen = spread_subset(points.rows(), landmarks);
  Matrix squared(landmarks, points.rows());
  const auto search = [&](Index landmark) {
    squared.row(landmark) = path_lengths(graph, chosen[landmark]).cwiseAbs2();
  };
  parallel_each(landmarks, search, 1);

  Eigen::MatrixXd gram = squared(Eigen::indexing::all, chosen);
  const Vector means = gram.rowwise().mean();
  gram = -0.5 * (((gram.colwise() - means).rowwise() - means.transpose()).array() + means.mean());
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> scaling(gram);
  const Eigen::MatrixXd axes =
      scaling.eigenvectors().rightCols(2) *
      scaling.eigenvalues().tail(2).cwiseSqrt().cwiseInverse().asDiagonal();
  squared.colwise() -= means;
  return -0.5 * squared.transpose() * axes;
}

}  // namespace manifold
