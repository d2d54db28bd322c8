#include "core/geometry/curves.h"

#include <cmath>

namespace manifold {

bool is_in_line(const Samples& samples, Span<const Id> neighbors, Id end, Id ahead) {
  // The mean squared cosine: it is 1 along a curve, a half within a sheet and 0 across one.
  constexpr double least_alignment = 0.7;
  const double length = samples.distance(end, ahead);
  const auto place_of = [&](Id sample) {
    return (std::pow(samples.distance(end, sample), 2) -
            std::pow(samples.distance(ahead, sample), 2)) /
           (2 * length);
  };
  const Index pairs = neighbors.size() / 2;
  double alignment = 0;
  for (Index pair = 0; pair < pairs; ++pair) {
    const Id near = neighbors[pair];
    const Id far = neighbors[pair + pairs];
    alignment += std::pow((place_of(near) - place_of(far)) / samples.distance(near, far), 2);
  }
  return alignment > least_alignment * static_cast<double>(pairs);
}

double widest_chance_gap(const Samples& samples, Span<const Id> surroundings, Id end, Id ahead) {
  constexpr double straight_back = -0.6;
  double steps = 0;
  double sum = 0;
  double squares = 0;
  Id previous = end;
  for (const Id other : surroundings) {
    if (other != ahead && samples.cosine_at(end, ahead, other) < straight_back) {
      const double step = samples.distance(previous, other);
      ++steps;
      sum += step;
      squares += step * step;
      previous = other;
    }
  }
  if (steps == 0) {
    return 0;
  }
  // Random steps deviate by their mean, and the widest of n is about log(n) means. Even steps
  // explain only a missing sample or two.
  constexpr double spare_means = 3;
  const double mean = sum / steps;
  const double deviation = std::sqrt(std::max(0.0, squares / steps - mean * mean));
  return spare_means * mean + (std::log(samples.count()) + spare_means) * deviation;
}

}  // namespace manifold
