#include "core/geometry/gaps.h"

#include <cmath>

#include "core/base/subset.h"

namespace manifold {
namespace {

// Enough samples to reach across a gap from the border of a sheet, and to judge a curve's steps.
constexpr Index far_neighbors = 128;

Neighbors far_around(const Neighborhoods& near, const std::vector<Id>& some) {
  return near.search.around(some, std::min(far_neighbors, near.samples.count() - 1));
}

// Whether the neighbours of `end` are strung out in line with `ahead`. That holds at both ends of
// an edge along a curve, while a short circuit leaves its layer sideways.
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

// The widest gap that chance would leave in a curve which is sampled like the stretch behind
// `end`. `surroundings` are the samples around `end`, the nearest first, and `ahead` is one on the
// other side.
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
  // With random sampling, the deviation of the steps equals their mean, and the widest of n is
  // about log(n) means. With even sampling, only a missing sample or two can explain a gap.
  constexpr double spare_means = 3;
  const double mean = sum / steps;
  const double deviation = std::sqrt(std::max(0.0, squares / steps - mean * mean));
  return spare_means * mean + (std::log(samples.count()) + spare_means) * deviation;
}

bool runs_along_curve(const Neighborhoods& near, Id first, Id second) {
  const auto holds_at = [&](Id end, Id ahead) {
    // More neighbours would show a sparse curve's bend.
    constexpr Index few = 8;
    const Index count = std::min(few, near.neighbors.ids.cols());
    return is_in_line(near.samples, near.neighbors.of(end, count), end, ahead);
  };
  return holds_at(first, second) && holds_at(second, first);
}

// Whether all of a sample's neighbours lie towards its farthest one.
bool is_at_end(const Neighborhoods& near, Index sample) {
  const Span<const Id> ids = near.neighbors.of(sample, near.count);
  const double reach = near.neighbors.distances(sample, near.count - 1);
  return std::all_of(ids.begin(), ids.end() - 1, [&](Id other) {
    return near.samples.distance(other, ids[near.count - 1]) < reach;
  });
}

// The samples that may border on a gap: the ends, and some of each smaller component.
std::vector<Id> gap_borders(const Neighborhoods& near, const Lists<Id>& components) {
  constexpr Index most = 2000;
  std::vector<char> is_end(near.samples.count());
  parallel_each(size_of(is_end),
                [&](Index sample) { is_end[sample] = static_cast<char>(is_at_end(near, sample)); });
  Index largest = 0;
  for (Index component = 0; component < components.size(); ++component) {
    largest = components[component].size() > components[largest].size() ? component : largest;
  }
  std::vector<Id> chosen;
  for (Index component = 0; component < components.size(); ++component) {
    const Span<const Id> members = components[component];
    std::vector<Id> ends;
    std::copy_if(members.begin(), members.end(), std::back_inserter(ends),
                 [&](Id sample) { return is_end[sample] != 0; });
    std::copy_if(ends.begin(), ends.end(), std::back_inserter(chosen), [&](Id end) {
      // If there are many ends, most are only the fringe of a thick cloud, so keep those on a
      // curve.
      return size_of(ends) <= most / 4 ||
             runs_along_curve(near, end, near.neighbors.ids(end, near.count - 1));
    });
    if (component != largest) {
      const Index share = std::max(near.count, most / (components.size() - 1));
      const std::vector<Id> some = spread_subset_of(members, share);
      chosen.insert(chosen.end(), some.begin(), some.end());
    }
  }
  std::sort(chosen.begin(), chosen.end());
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

// The links from `sample`, whose far neighbours are `row`, across a gap.
void look_across(const Neighborhoods& near, const std::vector<Id>& groups, Id sample,
                 const Neighbors& far, Index row, std::vector<Link>& links) {
  constexpr Index links_per_sample = 3;
  // In neighbourhood radii.
  constexpr double widest_gap = 4;
  Index found = 0;
  for (Index rank = near.count; rank < far.ids.cols() && found < links_per_sample; ++rank) {
    const Id other = far.ids(row, rank);
    const double gap = far.distances(row, rank);
    const bool is_across = groups[other] != groups[sample] &&
                           gap <= widest_gap * std::max(near.radii[sample], near.radii[other]);
    if (is_across && !near.lists(other, sample)) {
      links.push_back({std::min(sample, other), std::max(sample, other)});
      ++found;
    }
  }
}

}  // namespace

Neighborhoods::Neighborhoods(const Samples& all, const SampleSearch& index,
                             const Neighbors& nearest, Index used)
    : samples(all), search(index), neighbors(nearest), count(used), radii(all.count()) {
  // A harmonic mean, which a stray's own large radius hardly moves.
  const Vector inverse = neighbors.distances.col(count - 1).cwiseInverse();
  parallel_each(radii.size(), [&](Index sample) {
    double sum = inverse[sample];
    for (Index rank = 0; rank < count; ++rank) {
      sum += inverse[neighbors.ids(sample, rank)];
    }
    radii[sample] = static_cast<double>(count + 1) / sum;
  });
}

bool Neighborhoods::lists(Id sample, Id other) const {
  return (neighbors.ids.row(sample).head(count).array() == other).any();
}

std::vector<Edge> edges_across_gaps(const Neighborhoods& near, const std::vector<Id>& groups) {
  const std::vector<Id> from = gap_borders(near, members_by_label(groups));
  const Neighbors far = far_around(near, from);
  std::vector<Link> links;
  for (Index row = 0; row < size_of(from); ++row) {
    look_across(near, groups, from[row], far, row, links);
  }
  std::sort(links.begin(), links.end());
  links.erase(std::unique(links.begin(), links.end()), links.end());
  std::vector<Edge> bridges;
  bridges.reserve(links.size());
  for (const auto [first, second] : links) {
    bridges.push_back(edge_between(near.samples, first, second));
  }
  return bridges;
}

std::vector<Id> along_curves(const Neighborhoods& near, const std::vector<Edge>& edges,
                             const std::vector<Id>& candidates) {
  std::vector<Id> in_line;
  std::vector<Id> ends;
  for (const Id edge : candidates) {
    if (const auto [first, second] = edges[edge].ends; runs_along_curve(near, first, second)) {
      in_line.push_back(edge);
      ends.insert(ends.end(), {first, second});
    }
  }
  const Neighbors far = far_around(near, ends);
  const auto chance_gap = [&](Index end, Index other) {
    return widest_chance_gap(near.samples, far.of(end), ends[end], ends[other]);
  };
  std::vector<Id> explained;
  for (Index index = 0; index < size_of(in_line); ++index) {
    if (edges[in_line[index]].length <=
        std::max(chance_gap(2 * index, 2 * index + 1), chance_gap(2 * index + 1, 2 * index))) {
      explained.push_back(in_line[index]);
    }
  }
  return explained;
}

}  // namespace manifold
