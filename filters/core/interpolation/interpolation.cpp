#include "core/interpolation/interpolation.h"

#include <memory>

#include "core/base/subset.h"
#include "core/interpolation/slopes.h"
#include "core/output/points.h"

namespace manifold {

Matrix Interpolation::apply(const Matrix& fitted_values) const {
  Matrix values = rows_of(fitted_values, nearest());
  parallel_each(values.rows(), [&](Index point) {
    for (Index rank = 1; rank < anchors.cols() && anchors(point, 0) != no_id; ++rank) {
      values.row(point) +=
          double{weights(point, rank - 1)} *
          (fitted_values.row(anchors(point, rank)) - fitted_values.row(anchors(point, 0)));
    }
  });
  return values;
}

std::vector<Id> Interpolation::nearest() const {
  return {anchors.col(0).begin(), anchors.col(0).end()};
}

Interpolation Interpolation::after_fitted(Index count) const {
  Interpolation all{IdMatrix(count + anchors.rows(), anchors.cols()),
                    FloatMatrix::Zero(count + anchors.rows(), weights.cols())};
  for (Id point = 0; point < count; ++point) {
    all.anchors.row(point).setConstant(point);
  }
  all.anchors.bottomRows(anchors.rows()) = anchors;
  all.weights.bottomRows(anchors.rows()) = weights;
  return all;
}

Interpolation interpolate(const Matrix& points, const Matrix& coordinates, const Matrix& queries) {
  constexpr Index anchor_count = 11;
  constexpr double most_stretch = 3;
  const Index count = std::min(anchor_count, points.rows());
  Interpolation result;
  result.anchors = NeighborSearch::over(points)->nearest(queries, count, {}).ids;
  result.weights.resize(queries.rows(), count - 1);
  parallel_each(queries.rows(), [&](Index query) {
    const Id base = result.anchors(query, 0);
    Matrix offsets(count - 1, points.cols());
    for (Index rank = 1; rank < count; ++rank) {
      const Id anchor = result.anchors(query, rank);
      auto offset = offsets.row(rank - 1);
      offset = points.row(anchor) - points.row(base);
      if ((coordinates.row(anchor) - coordinates.row(base)).norm() > most_stretch * offset.norm()) {
        offset.setZero();
      }
    }
    const RowVector target = queries.row(query) - points.row(base);
    result.weights.row(query) = (target * slope_weights(offsets).transpose()).cast<float>();
  });
  return result;
}

Embedding interpolated(const Embedding& fitted, Interpolation interpolation) {
  const auto shared = std::make_shared<const Interpolation>(std::move(interpolation));
  Embedding result = select_points(fitted, shared->nearest(), shared->anchors.rows());
  result.coordinates = shared->apply(fitted.coordinates);
  result.frame = [shared, source = fitted.frame](Index iteration) {
    const Frame frame = source(iteration);
    const std::vector<Id> nearest = shared->nearest();
    return Frame{shared->apply(frame.positions), rows_of(frame.field, nearest),
                 rows_of(frame.strain, nearest)};
  };
  return result;
}

}  // namespace manifold
