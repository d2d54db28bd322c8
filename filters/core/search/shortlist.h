#pragma once

#include <algorithm>
#include <limits>

#include "core/base/matrix.h"

namespace manifold {

/// Keeps the nearest of the candidates offered, in order, in the caller's arrays. Of equally near
/// ones it keeps the first.
template <class Real>
class Shortlist {
 public:
  Shortlist(Id* ids, Real* distances, Index length)
      : ids_(ids), distances_(distances), last_(length - 1) {}

  void clear() {
    std::fill_n(ids_, last_ + 1, no_id);
    std::fill_n(distances_, last_ + 1, std::numeric_limits<Real>::infinity());
  }

  /// A candidate must be nearer than this to enter.
  [[nodiscard]] Real bound() const { return distances_[last_]; }

  void offer(Id id, Real distance) {
    if (!(distance < bound())) {
      return;
    }
    Index place = last_;
    for (; place > 0 && distances_[place - 1] > distance; --place) {
      ids_[place] = ids_[place - 1];
      distances_[place] = distances_[place - 1];
    }
    ids_[place] = id;
    distances_[place] = distance;
  }

 private:
  Id* ids_;
  Real* distances_;
  Index last_;
};

}  // namespace manifold
