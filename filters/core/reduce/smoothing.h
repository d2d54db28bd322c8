#pragma once

#include <array>

#include "core/search/neighbors.h"

namespace manifold {

/// How a smooth function is fitted to the values at some samples.
struct Smoothing {
  /// The neighbours of a query that count.
  Index count = 0;
  /// The variance of the noise in the values, over that of the function. Near 0, the function
  /// passes through the values.
  double noise = 0;
};

/// Kriging on the neighbours of one query. Their weights fade to 0 at the distance of the next
/// neighbour, so the result changes smoothly with the query. Only distances enter, so any number of
/// axes will do.
class SmoothStencil {
 public:
  /// Takes the `count` nearest in row `query` of `near`, from the rank `first` on. `near` should
  /// list one more.
  SmoothStencil(const Samples& samples, const Neighbors& near, Index query, Index first,
                Index count);

  /// Takes out the anchors for which is_apart(anchor) holds.
  template <class IsApart>
  void leave_out(const IsApart& is_apart) {
    for (Index anchor = 0; anchor < size_of(anchors_); ++anchor) {
      say_[anchor] = is_apart(anchors_[anchor]) ? 0 : say_[anchor];
    }
  }

  [[nodiscard]] const std::vector<Id>& anchors() const { return anchors_; }
  /// One for each anchor. They add up to 1.
  [[nodiscard]] Vector weights(double noise) const;

 private:
  std::vector<Id> anchors_;
  Matrix between_;
  Vector to_query_;
  Vector say_;
};

}  // namespace manifold
