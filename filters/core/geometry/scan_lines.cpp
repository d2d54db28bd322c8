#include "core/geometry/scan_lines.h"

#include <cmath>

#include "core/base/disjoint_sets.h"
#include "core/base/subset.h"
#include "core/geometry/curves.h"

namespace manifold {
namespace {

// So few neighbours stay on a sample's own line.
constexpr Index on_line = 4;
constexpr Index trial_count = 32;
// Three in four trial samples must agree.
constexpr double dissent = 0.25;

bool is_on_lines(const Samples& samples, const Neighbors& neighbors,
                 const std::vector<Id>& trials) {
  return sampled_quantile(size_of(trials), dissent, [&](Id trial) {
           const Span<const Id> ids = neighbors.of(trials[trial], on_line);
           return is_in_line(samples, ids, trials[trial], ids[on_line - 1]);
         }) > 0;
}

// The distance between the lines, or 0 if they do not run side by side at a steady distance.
double line_spacing(const Samples& samples, const SampleSearch& search,
                    const std::vector<Id>& line_of, const std::vector<Id>& trials) {
  constexpr Index far_neighbors = 512;
  constexpr double sideways = 0.5;
  // A line is at least this many spacings long, and the lines are at least this many.
  constexpr Index least_ratio = 3;
  const Lists<Id> lines = members_by_label(line_of);
  const Neighbors far = search.around(trials, std::min(far_neighbors, samples.count() - 1));
  const auto spacing_at = [&](Id trial) {
    const Id sample = trials[trial];
    const auto ids = far.ids.row(trial);
    const auto other =
        std::find_if(ids.begin(), ids.end(), [&](Id id) { return line_of[id] != line_of[sample]; });
    const Index own = lines[line_of[sample]].size();
    const bool is_beside = other != ids.end() && least_ratio * own <= samples.count() &&
                           least_ratio * (other - ids.begin()) <= 2 * own &&
                           std::abs(cosine_at(samples, sample, ids[0], *other)) < sideways;
    return is_beside ? samples.distance(sample, *other) : 0;
  };
  constexpr double steady = 2;
  const double low = sampled_quantile(size_of(trials), dissent, spacing_at);
  return sampled_quantile(size_of(trials), 1 - dissent, spacing_at) < steady * low ? low : 0;
}

}  // namespace

std::vector<Id> find_scan_stretches(const Samples& samples, const SampleSearch& search,
                                    const Neighbors& neighbors) {
  const std::vector<Id> trials = spread_subset(samples.count(), trial_count);
  if (neighbors.ids.cols() < on_line || !is_on_lines(samples, neighbors, trials)) {
    return {};
  }
  DisjointSets lines(samples.count());
  for (Id sample = 0; sample < samples.count(); ++sample) {
    for (const Id other : neighbors.ids.row(sample).head(on_line)) {
      lines.join(sample, other);
    }
  }
  const double spacing = line_spacing(samples, search, lines.labels(), trials);
  if (spacing == 0) {
    return {};
  }
  // Each stretch grows from its first sample, to where the next one may start.
  constexpr double reach = 0.5;
  DisjointSets stretches(samples.count());
  std::vector<Id> stretch;
  for (Id first = 0; first < samples.count(); ++first) {
    stretch.assign(stretches.find(first) == first ? 1 : 0, first);
    for (std::size_t next = 0; next < stretch.size(); ++next) {
      for (const Id other : neighbors.ids.row(stretch[next]).head(on_line)) {
        if (other > first && stretches.find(other) == other &&
            samples.distance(first, other) < reach * spacing) {
          stretches.join(first, other);
          stretch.push_back(other);
        }
      }
    }
  }
  std::vector<Id> labels = stretches.labels();
  const bool thins = *std::max_element(labels.begin(), labels.end()) + 1 < samples.count();
  return thins ? labels : std::vector<Id>();
}

}  // namespace manifold
