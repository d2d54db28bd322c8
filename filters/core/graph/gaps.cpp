#include "core/graph/gaps.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/graph/joined.h"

namespace manifold {
namespace {

// Sampling explains a gap of up to this many neighbourhood radii or, along a curve, this many times
// the widest step behind it.
constexpr double widest_gap = 4;
// The cosine of the largest turn that still counts as straight on.
constexpr double straight_on = 0.7;

// The cosine of the angle at `corner`.
double cosine_at(const Samples& samples, Id corner, Id first, Id second) {
  const double one = samples.distance(corner, first);
  const double other = samples.distance(corner, second);
  const double opposite = samples.distance(first, second);
  return (one * one + other * other - opposite * opposite) / (2 * one * other);
}

// Whether all of a sample's neighbours lie towards its farthest one.
bool is_at_end(const Neighborhoods& near, Index sample) {
  const Id* ids = &near.neighbors.ids(sample, 0);
  const double reach = near.neighbors.distances(sample, near.count - 1);
  return std::all_of(ids, ids + near.count - 1, [&](Id other) {
    return near.samples.distance(other, ids[near.count - 1]) < reach;
  });
}

// The samples from which to look for gaps: the ends, and some of each smaller component.
std::vector<Id> lookouts(const Neighborhoods& near, const Lists<Id>& components) {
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
    // Many ends are the fringe of a thick cloud, not the ends of a curve.
    if (size_of(ends) <= most / 4) {
      chosen.insert(chosen.end(), ends.begin(), ends.end());
    }
    if (component != largest) {
      const Index share = std::max(near.count, most / (components.size() - 1));
      for (const Id place : spread_subset(members.size(), share)) {
        chosen.push_back(members[place]);
      }
    }
  }
  std::sort(chosen.begin(), chosen.end());
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

bool lists(const Neighborhoods& near, Id sample, Id other) {
  return (near.neighbors.ids.row(sample).head(near.count).array() == other).any();
}

// The widest step between the samples behind the end of a curve, whose far neighbours are `row`.
double widest_step(const Neighborhoods& near, Id end, const Neighbors& far, Index row) {
  const Id behind = near.neighbors.ids(end, near.count - 1);
  double widest = 0;
  Id previous = end;
  for (const Id other : far.ids.row(row)) {
    if (other == behind || cosine_at(near.samples, end, behind, other) > straight_on) {
      widest = std::max(widest, near.samples.distance(previous, other));
      previous = other;
    }
  }
  return widest;
}

// The links from `sample`, whose far neighbours are `row`, across a gap.
void look_across(const Neighborhoods& near, const std::vector<Id>& component, Id sample,
                 const Neighbors& far, Index row, std::vector<Link>& links) {
  constexpr Index links_per_lookout = 3;
  const Id behind = near.neighbors.ids(sample, near.count - 1);
  const double step = is_at_end(near, sample) ? widest_step(near, sample, far, row) : 0;
  Index found = 0;
  for (Index rank = near.count; rank < far.ids.cols() && found < links_per_lookout; ++rank) {
    const Id other = far.ids(row, rank);
    const double gap = far.distances(row, rank);
    const bool joins = component[other] != component[sample] &&
                       gap <= widest_gap * std::max(near.radii[sample], near.radii[other]);
    const bool is_across = joins || (gap <= widest_gap * step && is_at_end(near, other) &&
                                     cosine_at(near.samples, sample, behind, other) < -straight_on);
    if (is_across && !lists(near, other, sample) && !lists(near, sample, other)) {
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

std::vector<Edge> edges_across_gaps(const Neighborhoods& near, const std::vector<Edge>& edges) {
  // Enough samples to reach across the widest gap from the border of a sheet.
  constexpr Index far_neighbors = 128;

  const std::vector<Id> component =
      joined_by(near.samples.count(), edges, [](Index /*edge*/) { return true; }).labels();
  const std::vector<Id> from = lookouts(near, members_by_label(component));
  const Neighbors far = near.search.around(from, std::min(far_neighbors, near.samples.count() - 1));

  std::vector<Link> links;
  for (Index row = 0; row < size_of(from); ++row) {
    look_across(near, component, from[row], far, row, links);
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

bool continues_curve(const Samples& samples, const std::vector<Id>& behind, Id end, Id ahead) {
  // A stray also has all its neighbours behind it, but they are all about equally far.
  constexpr double strung_out = 0.6;
  double cosines = 0;
  double shortest = std::numeric_limits<double>::infinity();
  double longest = 0;
  for (const Id other : behind) {
    cosines += cosine_at(samples, end, other, ahead);
    shortest = std::min(shortest, samples.distance(end, other));
    longest = std::max(longest, samples.distance(end, other));
  }
  return cosines < -straight_on * static_cast<double>(behind.size()) &&
         shortest < strung_out * longest;
}

}  // namespace manifold
