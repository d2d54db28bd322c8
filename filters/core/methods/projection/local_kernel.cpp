#include "core/methods/projection/local_kernel.h"

#include "core/data/row_distances.h"
#include "core/reduce/neighborhoods.h"

namespace manifold {
namespace {

// A plain mean would put a row with neighbours in two clusters into the gap between them. So each
// neighbour also counts by its Cauchy weight, which leads to a minimum of the row's own attraction.
RowVector place_among(const Projection& projection, const Neighbors& near, Index query) {
  // The kernel ends just past the last neighbour, so that equally far ones all count.
  constexpr double margin = 1.001;
  constexpr int rounds = 5;
  const Matrix places = projection.weights(near.ids.row(query), Eigen::indexing::all);
  const Eigen::ArrayXd distances = near.distances.row(query);
  if (distances[0] == 0) {
    return places.row(0) + projection.bias;
  }
  const Eigen::ArrayXd kernel =
      (distances[0] / distances - distances[0] / (margin * distances.maxCoeff())).square();
  Eigen::ArrayXd weights(kernel.size());
  const auto weigh_from = [&](const auto& place) {
    weights =
        kernel /
        (1 +
         ((places.rowwise() - place) / projection.cauchy_scale).rowwise().squaredNorm().array());
    return weights.sum();
  };
  Index best = 0;
  Eigen::ArrayXd(Eigen::ArrayXd::NullaryExpr(places.rows(), [&](Index rank) {
    return weigh_from(places.row(rank));
  })).maxCoeff(&best);
  RowVector place = places.row(best);
  for (int round = 0; round < rounds; ++round) {
    const double total = weigh_from(place);
    place = weights.matrix().transpose().lazyProduct(places) / total;
  }
  return place + projection.bias;
}

}  // namespace

Matrix apply_local_kernel(const Projection& projection, const Features& fitted,
                          const Features& rows, const Progress& progress) {
  constexpr Index usual_count = 10;
  const Normalization& normalization = projection.normalization;
  const Index landmarks = size_of(projection.landmarks);
  const Index count = std::min(usual_count, landmarks);
  Matrix coordinates = Matrix::Constant(rows.rows(), projection.weights.cols(), NAN);
  if (normalization.offset.size() == 0 || fitted.width() > landmarks) {
    RowDistances(fitted, normalization, projection.landmarks)
        .visit(rows, progress, [&](Span<const Id> block, const Matrix& squared) {
          projection.require_landmarks(squared.cols());
          const Neighbors near = nearest_in_rows(squared, count);
          for (Index query = 0; query < block.size(); ++query) {
            coordinates.row(block[query]) = place_among(projection, near, query);
          }
        });
    return coordinates;
  }
  Matrix points = NormalizedRows(fitted, normalization, projection.landmarks).read_all();
  projection.require_landmarks(points.allFinite() ? points.rows() : 0);
  draw_in(points);
  const NormalizedRows usable(rows, normalization, finite_rows(rows));
  if (usable.rows().empty()) {
    return coordinates;
  }
  Matrix queries = usable.read_all();
  draw_in(queries);
  visit_neighborhoods(*NeighborSearch::over(points), points, queries, count, progress,
                      [&](Id query, const Neighbors& near, Index row) {
                        coordinates.row(usable.rows()[query]) = place_among(projection, near, row);
                      });
  return coordinates;
}

}  // namespace manifold
