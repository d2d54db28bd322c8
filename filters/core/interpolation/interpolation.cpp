#include "core/interpolation/interpolation.h"

#include <memory>

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/interpolation/interpolator.h"
#include "core/output/points.h"

namespace manifold {
namespace {

// row_of(anchor, slot) gives a fitted row, which stays valid until that slot is used again.
template <class Result, class RowOf>
void combine(const Interpolation& interpolation, Index point, Result value, const RowOf& row_of) {
  if (interpolation.anchors(point, 0) == no_id) {
    value.setConstant(NAN);
    return;
  }
  const auto base = row_of(interpolation.anchors(point, 0), 0);
  value = base;
  for (Index other = 0; other < interpolation.weights.cols(); ++other) {
    if (const double weight = interpolation.weights(point, other); weight != 0) {
      value += weight * (row_of(interpolation.anchors(point, other + 1), 1) - base);
    }
  }
}

}  // namespace

Matrix Interpolation::apply(const Matrix& fitted_values) const {
  Matrix values(anchors.rows(), fitted_values.cols());
  with_fixed_width(values.cols(), [&](auto width) {
    parallel_each(values.rows(), [&](Index point) {
      combine(*this, point, row_at<width>(values, point),
              [&](Id anchor, int /*slot*/) { return row_at<width>(fitted_values, anchor); });
    });
  });
  return values;
}

Matrix Interpolation::apply(const Features& fitted) const {
  const Index width = fitted.width();
  Matrix values(anchors.rows(), width);
  parallel_blocks(values.rows(), 1 + light_block / width, [&](Index begin, Index end) {
    Matrix slots(2, width);
    for (Index point = begin; point < end; ++point) {
      combine(*this, point, values.row(point), [&](Id anchor, int slot) {
        fitted.read({anchor, 1, 0, width}, &slots(slot, 0));
        return slots.row(slot);
      });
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
  const Features fitted(points);
  return Interpolator(fitted, coordinates, {}).place(Features(queries)).interpolation;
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
