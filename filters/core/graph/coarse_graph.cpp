#include "core/graph/coarse_graph.h"

#include <tbb/parallel_sort.h>

#include <tuple>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"

namespace manifold {
namespace {

constexpr Index patches_per_task = 64;

struct Contact {
  Id patch;
  Id edges;
};
using Contacts = std::vector<std::vector<Contact>>;

// The patches that each patch touches, the one with the most edges to it first.
Contacts contacts_of(const Graph& fine, const Patches& patches) {
  Contacts contacts(patches.members.size());
  parallel_blocks(size_of(contacts), patches_per_task, [&](Index begin, Index end) {
    std::vector<Id> counts(contacts.size(), 0);
    for (Index patch = begin; patch < end; ++patch) {
      std::vector<Contact>& touched = contacts[patch];
      for (const Id node : patches.members[patch]) {
        for (const Arc& arc : fine.arcs(node)) {
          const Id other = patches.patch_of_node[arc.to];
          if (other != patch && counts[other]++ == 0) {
            touched.push_back({other, 0});
          }
        }
      }
      for (Contact& contact : touched) {
        std::swap(contact.edges, counts[contact.patch]);
      }
      std::stable_sort(
          touched.begin(), touched.end(),
          [](const Contact& one, const Contact& other) { return one.edges > other.edges; });
    }
  });
  return contacts;
}

// The strongest contacts and, to brace them against folding, the nearest of their own.
std::vector<Id> braced_neighbors(Id patch, const Contacts& contacts, const Samples& centres) {
  constexpr Index strong = 8;
  constexpr Index nearest = 12;
  const auto strongest = [&](Id from) {
    const Contact* first = contacts[from].data();
    return Span<const Contact>{first, first + std::min(strong, size_of(contacts[from]))};
  };
  std::vector<Id> neighbors;
  std::vector<std::pair<double, Id>> ring;
  const auto reach = [&](Id other) {
    const auto is_other = [other](const auto& listed) { return listed.second == other; };
    if (other != patch && std::none_of(ring.begin(), ring.end(), is_other)) {
      ring.emplace_back(centres.distance(patch, other), other);
    }
  };
  for (const Contact& near : strongest(patch)) {
    neighbors.push_back(near.patch);
    reach(near.patch);
    for (const Contact& next : strongest(near.patch)) {
      reach(next.patch);
    }
  }
  std::sort(ring.begin(), ring.end());
  for (Index rank = 0; rank < std::min(nearest, size_of(ring)); ++rank) {
    neighbors.push_back(ring[rank].second);
  }
  return neighbors;
}

std::vector<Link> coarse_links(const Contacts& contacts, const Samples& centres) {
  std::vector<std::vector<Id>> neighbors(contacts.size());
  const auto choose = [&](Index patch) {
    neighbors[patch] = braced_neighbors(static_cast<Id>(patch), contacts, centres);
  };
  parallel_each(size_of(contacts), choose, patches_per_task);
  std::vector<Link> links;
  DisjointSets joined(size_of(contacts));
  for (Id patch = 0; patch < size_of(contacts); ++patch) {
    for (const Id other : neighbors[patch]) {
      links.push_back({std::min(patch, other), std::max(patch, other)});
      joined.join(patch, other);
    }
  }
  for (Id patch = 0; patch < size_of(contacts); ++patch) {
    for (const Contact& weak : contacts[patch]) {
      if (joined.join(patch, weak.patch)) {
        links.push_back({patch, weak.patch});
      }
    }
  }
  tbb::parallel_sort(links, [](const Link& one, const Link& other) {
    return std::tie(one[0], one[1]) < std::tie(other[0], other[1]);
  });
  links.erase(std::unique(links.begin(), links.end()), links.end());
  return links;
}

// For each patch, the length of its edges over their length in `positions`.
Vector hidden_stretch(const Graph& fine, const Matrix& positions, const Patches& patches) {
  constexpr Index enough_nodes = 8;
  Vector stretch(patches.members.size());
  const auto measure = [&](Index patch) {
    double whole = 0;
    double seen = 0;
    const Span<const Id> members = patches.members[patch];
    for (Index member = 0; member < std::min(enough_nodes, members.size()); ++member) {
      for (const Arc& arc : fine.arcs(members[member])) {
        whole += fine.edges()[arc.edge].length;
        seen += (positions.row(members[member]) - positions.row(arc.to)).norm();
      }
    }
    stretch[patch] = seen > 0 ? whole / seen : 1;
  };
  parallel_each(stretch.size(), measure, patches_per_task);
  return stretch;
}

}  // namespace

Graph coarse_graph(const Graph& fine, const Matrix& positions, const Patches& patches,
                   const Matrix& centres) {
  const Samples samples = Samples::from_points(centres);
  const Vector stretch = hidden_stretch(fine, positions, patches);
  std::vector<Edge> edges;
  for (const auto [first, second] : coarse_links(contacts_of(fine, patches), samples)) {
    edges.push_back(edge_between(samples, first, second));
    edges.back().length *= (stretch[first] + stretch[second]) / 2;
  }
  return {centres.rows(), std::move(edges)};
}

}  // namespace manifold
