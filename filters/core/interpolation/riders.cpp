#include "core/interpolation/riders.h"

#include <utility>

#include "core/base/subset.h"
#include "core/interpolation/interpolation.h"
#include "core/output/points.h"

namespace manifold {

Embedding with_riders(Embedding embedding, const Matrix& fitted, const Matrix& rows,
                      std::vector<Id> place_of_point, double unit) {
  std::vector<Id> riders;
  for (Id row = 0; row < rows.rows(); ++row) {
    if (place_of_point[row] == no_id && rows.row(row).allFinite()) {
      place_of_point[row] = static_cast<Id>(fitted.rows() + size_of(riders));
      riders.push_back(row);
    }
  }
  if (!riders.empty()) {
    const Matrix riding = rows_of(rows, riders);
    const Interpolation placed = interpolate(fitted, embedding.coordinates / unit, riding);
    embedding = interpolated(embedding, placed.after_fitted(fitted.rows()));
    // Frames that begin with the points themselves must begin with the riders too.
    if (rows.cols() <= 3) {
      Matrix at_start = Matrix::Zero(fitted.rows() + riding.rows(), 3);
      at_start.bottomLeftCorner(riding.rows(), rows.cols()) =
          unit * (riding - placed.apply(fitted));
      shift_frames(embedding, std::move(at_start), {});
    }
  }
  return select_points(std::move(embedding), std::move(place_of_point), rows.rows());
}

}  // namespace manifold
