#include "core/result/verdict.h"

#include "core/base/subset.h"

namespace manifold {

namespace {

constexpr double most_overlap = 0.01;
constexpr double most_tears = 0.01;
constexpr double most_strain = 0.1;

}  // namespace

double Verdict::fault() const {
  return std::max({overlap / most_overlap, tears / most_tears, strain / most_strain});
}

bool Verdict::is_overlapping() const { return fault() > 1 && fault() == overlap / most_overlap; }

Warning Verdict::warning() const {
  const auto percent = [](double share) { return std::lround(100 * share); };
  if (fault() == overlap / most_overlap) {
    return {Warning::Cause::overlap, percent(overlap)};
  }
  return fault() == tears / most_tears ? Warning{Warning::Cause::tears, percent(tears)}
                                       : Warning{Warning::Cause::strain, percent(strain)};
}

Verdict judge(const Samples& nodes, const Neighbors& neighbors, const Matrix& coordinates) {
  constexpr Index trials = 2000;
  // In neighbourhood radii. Layers that can be told apart are further apart than this.
  constexpr double far = 2.5;
  const Samples map = Samples::from_points(coordinates);
  const std::vector<Id> some = spread_subset(nodes.count(), trials);
  const Neighbors on_map = SampleSearch(map).around(some, 1);
  const auto reach = neighbors.distances.rightCols<1>();
  const double share = 1 / static_cast<double>(some.size());
  Verdict verdict;
  for (Index trial = 0; trial < size_of(some); ++trial) {
    const Id node = some[trial];
    const Id beside = on_map.ids(trial, 0);
    const bool is_covered = on_map.distances(trial, 0) < reach[node];
    verdict.overlap += is_covered && nodes.distance(node, beside) > far * reach[node] ? share : 0;
    verdict.tears += map.distance(node, neighbors.ids(node, 0)) > far * reach[node] ? share : 0;
  }
  return verdict;
}

}  // namespace manifold
