#include "core/linalg/shelves.h"

#include <Eigen/Geometry>
#include <cmath>

#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Where the origin of each box goes.
std::vector<Eigen::Vector2d> shelve(const std::vector<Eigen::AlignedBox2d>& boxes,
                                    Index dimension) {
  constexpr double gap_share = 0.1;
  double widest = 0;
  for (const auto& box : boxes) {
    widest = std::max(widest, box.sizes().x());
  }
  // Single samples have no extent from which to take a gap.
  const double gap = widest > 0 ? gap_share * widest / std::sqrt(boxes.size()) : 1;
  double area = 0;
  for (const auto& box : boxes) {
    area += (box.sizes().array() + gap).prod();
  }
  // Wider than tall, so that the first axis keeps the most variance.
  constexpr double aspect = 2;
  const double row_width = dimension == 1 ? std::numeric_limits<double>::infinity()
                                          : std::max(widest, std::sqrt(aspect * area));
  std::vector<Eigen::Vector2d> shifts;
  Eigen::Vector2d corner(0, 0);
  double row_height = 0;
  for (const auto& box : boxes) {
    if (corner.x() >= row_width) {
      corner = {0, corner.y() + row_height + gap};
      row_height = 0;
    }
    shifts.emplace_back(corner - box.min());
    corner.x() += box.sizes().x() + gap;
    row_height = std::max(row_height, box.sizes().y());
  }
  return shifts;
}

}  // namespace

Matrix side_by_side(const std::vector<RowGroup>& groups, Index rows, Index dimension) {
  std::vector<Eigen::AlignedBox2d> boxes;
  for (const RowGroup& group : groups) {
    const Matrix plan = leading_columns(group.values, 2);
    boxes.emplace_back(plan.colwise().minCoeff().transpose(),
                       plan.colwise().maxCoeff().transpose());
  }
  const std::vector<Eigen::Vector2d> shifts = shelve(boxes, dimension);
  Matrix coordinates = Matrix::Zero(rows, dimension);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const RowVector shift = leading_columns(shifts[index].transpose(), dimension);
    coordinates(groups[index].ids, Eigen::seqN(0, dimension)) =
        leading_columns(groups[index].values, dimension).rowwise() + shift;
  }
  return coordinates.rowwise() - mean_row(coordinates);
}

}  // namespace manifold
