#pragma once

#include <memory>
#include <vector>

#include "core/base/lists.h"

namespace manifold {

/// Distinct, finite samples. They are known by their coordinates, or by all their distances when
/// those were given or are not many more than the coordinates.
class Samples {
 public:
  Samples() = default;
  static Samples from_points(Matrix points);
  static Samples from_distances(Matrix distances);

  [[nodiscard]] Index count() const { return values_.rows(); }
  [[nodiscard]] bool has_points() const { return has_points_; }
  /// Only if has_points().
  [[nodiscard]] const Matrix& points() const { return values_; }

  [[nodiscard]] double distance(Index first, Index second) const;
  /// The cosine of the angle at `corner`.
  [[nodiscard]] double cosine_at(Id corner, Id first, Id second) const;

  /// The squared distance from each of `some` to each of `others`, on the calling thread.
  [[nodiscard]] Matrix squared_distances(Span<const Id> some, Span<const Id> others) const;

  /// The same to every sample, on all threads.
  [[nodiscard]] Matrix squared_distances(const std::vector<Id>& some) const;

  /// The squared distance of each from the centre, and the mean of those.
  [[nodiscard]] Vector squared_radii() const;
  [[nodiscard]] double variance() const;

  [[nodiscard]] Samples subset(const std::vector<Id>& members) const;
  /// The same, known by their distances if those are fewer than their coordinates.
  [[nodiscard]] Samples compact(const std::vector<Id>& members) const;

  /// Centred coordinates on at most `limit` principal axes, leaving out those without variance.
  /// Always has a column.
  [[nodiscard]] Matrix leading_axes(Index limit) const;
  /// The coordinates of all samples on the leading axes of the `members`.
  [[nodiscard]] Matrix on_axes_of(const std::vector<Id>& members, Index limit) const;

 private:
  // Most stages ask for some of the working axes of wide samples, so those are found once. Copies
  // share them.
  struct WorkingAxes;

  Matrix values_;
  std::shared_ptr<WorkingAxes> working_;
  bool has_points_ = true;
};

}  // namespace manifold
