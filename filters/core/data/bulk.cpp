#include "core/data/bulk.h"

#include <cmath>

#include "core/base/subset.h"

namespace manifold {

Bulk::Bulk(const Samples& all) : samples(all), radius(INFINITY) {
  // A trial centre may be an outlier itself, so the tightest of several is taken.
  constexpr Index trial_centres = 5;
  constexpr double share = 0.95;
  // With so few samples, the share that may lie outside is less than one sample.
  if ((1 - share) * static_cast<double>(samples.count()) < 1) {
    return;
  }
  for (const Id trial : spread_subset(samples.count(), trial_centres)) {
    const double reach = sampled_quantile(samples.count(), share,
                                          [&](Id other) { return samples.distance(trial, other); });
    if (reach < radius) {
      radius = reach;
      centre = trial;
    }
  }
}

std::vector<Id> Bulk::within(double radii, std::vector<Id> some) const {
  const auto is_beyond = [&](Id sample) {
    return samples.distance(centre, sample) > radii * radius;
  };
  some.erase(std::remove_if(some.begin(), some.end(), is_beyond), some.end());
  return some;
}

}  // namespace manifold
