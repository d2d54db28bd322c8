#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// Sums the Cauchy weights of all pairs in about linear time, after Barnes and Hut: in a tree of
/// boxes, a distant box acts as one mass. The tree keeps serving while the points move a little.
class Repulsion {
 public:
  /// `masses`, one for each point, must outlive this.
  Repulsion(const Matrix& points, const Vector& masses);

  /// Writes the sum of mass_j w_ij^2 (y_i - y_j) to each row of `push`. Returns the sum of
  /// mass_i mass_j w_ij, in which each point is also paired with itself.
  double sum(const Matrix& points, Matrix& push);

 private:
  struct Box {
    // Its points, in `order_`.
    Id begin;
    Id end;
    // The second half follows it. A leaf has none.
    Id first_half = no_id;
  };

  void grow(const Matrix& points);
  void weigh(const Matrix& points);
  [[nodiscard]] std::vector<Id> sources_of(const Box& leaf) const;
  [[nodiscard]] Index row_of_point(Index place) const { return size_of(boxes_) + place; }

  const Vector& masses_;
  std::vector<Id> order_;
  std::vector<Box> boxes_;
  std::vector<Id> leaves_;
  // A row for each box, then for each point of `order_`, as simd::SourceJob has them.
  FloatMatrix sources_;
  // The mean squared distance of each box's points from its centre.
  std::vector<float> variances_;
  // For each leaf, the rows of `sources_` that together hold all points.
  std::vector<std::vector<Id>> chosen_;
};

}  // namespace manifold
