#pragma once

namespace manifold {

/// Tries ever shorter shares of a step, from `share` on, until take(share) returns true for having
/// lowered the energy. Returns that share, or 0 after `tries` failures.
template <class Take>
double backtrack(double share, double retreat, int tries, const Take& take) {
  for (; tries > 0; --tries, share *= retreat) {
    if (take(share)) {
      return share;
    }
  }
  return 0;
}

}  // namespace manifold
