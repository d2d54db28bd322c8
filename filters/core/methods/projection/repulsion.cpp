#include "core/methods/projection/repulsion.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "core/base/subset.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

constexpr Index leaf_size = simd::panel_rows<float>;
constexpr Index leaves_per_task = 16;

float square(float value) { return value * value; }

// Orders some points by their side of a cut through their widest axis, and returns the size of the
// first side. A cut at the middle tends to fall between clusters.
Index halve(const Matrix& points, Span<Id> some) {
  Index widest = 0;
  double extent = 0;
  double middle = 0;
  for (Index axis = 0; axis < points.cols(); ++axis) {
    double low = INFINITY;
    double high = -low;
    for (const Id point : some) {
      low = std::min(low, points(point, axis));
      high = std::max(high, points(point, axis));
    }
    if (high - low > extent) {
      widest = axis;
      extent = high - low;
      middle = (low + high) / 2;
    }
  }
  const Index below = std::partition(some.begin(), some.end(),
                                     [&](Id point) { return points(point, widest) < middle; }) -
                      some.begin();
  return below > 0 && below < some.size() ? below : some.size() / 2;
}

}  // namespace

Repulsion::Repulsion(const Matrix& points, const Vector& masses)
    : masses_(masses), order_(all_ids(points.rows())) {
  grow(points);
  sources_.resize(row_of_point(points.rows()), points.cols() + 2);
  variances_.resize(boxes_.size());
  weigh(points);
  chosen_.resize(leaves_.size());
  parallel_each(
      size_of(leaves_), [&](Index leaf) { chosen_[leaf] = sources_of(boxes_[leaves_[leaf]]); },
      leaves_per_task);
}

void Repulsion::grow(const Matrix& points) {
  boxes_.push_back({0, static_cast<Id>(points.rows())});
  for (Index first = 0; first < size_of(boxes_);) {
    std::vector<Id> cuts(boxes_.size() - first, no_id);
    const auto cut = [&](Index index) {
      if (const Box& box = boxes_[first + index]; box.end - box.begin > leaf_size) {
        const Span<Id> some{order_.data() + box.begin, order_.data() + box.end};
        cuts[index] = box.begin + static_cast<Id>(halve(points, some));
      }
    };
    parallel_each(size_of(cuts), cut, 1 + light_block * size_of(cuts) / points.rows());
    for (const Id place : cuts) {
      const Box box = boxes_[first];
      if (place == no_id) {
        leaves_.push_back(static_cast<Id>(first));
      } else {
        boxes_[first].first_half = static_cast<Id>(boxes_.size());
        boxes_.insert(boxes_.end(), {{box.begin, place}, {place, box.end}});
      }
      ++first;
    }
  }
}

void Repulsion::weigh(const Matrix& points) {
  const Index width = points.cols();
  // To second order, a round box acts as if its mass lay this share of its variance further off.
  const float softening = std::max(0.0F, 1 - 4 / static_cast<float>(width));
  const auto join = [&](Index box, Index first_row, Index rows) {
    const auto parts = sources_.middleRows(first_row, rows);
    const float mass = parts.col(width).sum();
    float spread = 0;
    for (Index axis = 0; axis < width; ++axis) {
      const float centre = sources_(box, axis) = parts.col(axis).dot(parts.col(width)) / mass;
      spread += (parts.col(axis).array() - centre).square().matrix().dot(parts.col(width));
    }
    for (Index row = first_row; row < std::min(first_row + rows, size_of(boxes_)); ++row) {
      spread += sources_(row, width) * variances_[row];
    }
    variances_[box] = spread / mass;
    sources_(box, width) = mass;
    sources_(box, width + 1) = 1 + softening * variances_[box];
  };
  const auto weigh_leaf = [&](Index leaf) {
    const Box& box = boxes_[leaves_[leaf]];
    for (Index place = box.begin; place < box.end; ++place) {
      float* source = &sources_(row_of_point(place), 0);
      for (Index axis = 0; axis < width; ++axis) {
        source[axis] = static_cast<float>(points(order_[place], axis));
      }
      source[width] = static_cast<float>(masses_[order_[place]]);
      source[width + 1] = 1;
    }
    join(leaves_[leaf], row_of_point(box.begin), box.end - box.begin);
  };
  parallel_each(size_of(leaves_), weigh_leaf, light_block / leaf_size);
  for (Index box = size_of(boxes_); box-- > 0;) {
    if (boxes_[box].first_half != no_id) {
      join(box, boxes_[box].first_half, 2);
    }
  }
}

std::vector<Id> Repulsion::sources_of(const Box& leaf) const {
  // A box is opened if its variance exceeds this share of 1 plus its squared distance.
  constexpr float widest_share = 0.08F;
  // On many axes nearly every box is near. Opening only the worst keeps the time linear.
  constexpr Index most_opened = 16;
  const Index width = sources_.cols() - 2;
  const auto own = sources_.block(row_of_point(leaf.begin), 0, leaf.end - leaf.begin, width);
  const Eigen::RowVectorXf low = own.colwise().minCoeff();
  const Eigen::RowVectorXf high = own.colwise().maxCoeff();
  std::vector<Id> chosen;
  std::vector<Id> level{0};
  std::vector<std::pair<float, Id>> near;
  while (!level.empty()) {
    near.clear();
    for (const Id box : level) {
      float inverse = 1;
      for (Index axis = 0; axis < width; ++axis) {
        const float centre = sources_(box, axis);
        inverse += square(centre - std::min(std::max(centre, low[axis]), high[axis]));
      }
      if (variances_[box] > widest_share * inverse) {
        const bool holds_leaf = boxes_[box].begin <= leaf.begin && leaf.end <= boxes_[box].end;
        near.emplace_back(holds_leaf ? INFINITY : variances_[box] / inverse, box);
      } else {
        chosen.push_back(box);
      }
    }
    if (size_of(near) > most_opened) {
      std::nth_element(near.begin(), near.begin() + most_opened, near.end(), std::greater<>());
    }
    level.clear();
    for (Index rank = 0; rank < size_of(near); ++rank) {
      const Box& box = boxes_[near[rank].second];
      if (rank >= most_opened) {
        chosen.push_back(near[rank].second);
      } else if (box.first_half != no_id) {
        level.push_back(box.first_half);
        level.push_back(box.first_half + 1);
      } else {
        chosen.resize(chosen.size() + box.end - box.begin);
        std::iota(chosen.end() - (box.end - box.begin), chosen.end(), row_of_point(box.begin));
      }
    }
  }
  return chosen;
}

double Repulsion::sum(const Matrix& points, Matrix& push) {
  weigh(points);
  const Index width = points.cols();
  push.resize(points.rows(), width);
  return parallel_sum(size_of(leaves_), leaves_per_task, 0.0, [&](Index begin, Index end) {
    FloatMatrix targets = FloatMatrix::Zero(width, leaf_size);
    FloatMatrix pushes(width, leaf_size);
    std::array<float, leaf_size> sums{};
    double total = 0;
    for (Index leaf = begin; leaf < end; ++leaf) {
      const Box& box = boxes_[leaves_[leaf]];
      const Index count = box.end - box.begin;
      targets.leftCols(count) =
          sources_.block(row_of_point(box.begin), 0, count, width).transpose();
      simd::sum_cauchy({sources_.data(), chosen_[leaf].data(), size_of(chosen_[leaf]), width,
                        targets.data(), count, pushes.data(), sums.data()});
      for (Index target = 0; target < count; ++target) {
        const Id point = order_[box.begin + target];
        for (Index axis = 0; axis < width; ++axis) {
          push(point, axis) = pushes(axis, target);
        }
        total += masses_[point] * sums[target];
      }
    }
    return total;
  });
}

}  // namespace manifold
