#include "core/mesh/repair/links.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/mesh/repair/usable_cells.h"

namespace manifold {

std::array<Id, 4> choose_anchors(const Matrix& points, Span<const Id> corners) {
  Eigen::Matrix3Xd offsets(3, corners.size());
  for (Index corner = 0; corner < corners.size(); ++corner) {
    offsets.col(corner) = position(points, corners[corner]) - position(points, corners[0]);
  }
  std::array<Id, 4> anchors{corners[0]};
  for (int anchor = 1; anchor < 4; ++anchor) {
    Index farthest = 0;
    offsets.colwise().squaredNorm().maxCoeff(&farthest);
    anchors[anchor] = corners[farthest];
    const Eigen::Vector3d axis = offsets.col(farthest).normalized();
    offsets -= axis * (axis.transpose() * offsets).eval();
  }
  return anchors;
}

Lists<Id> braced_cells(const Matrix& points, const Cells& cells) {
  const bool all_finite = points.allFinite();
  Lists<Id> braced;
  braced.items.reserve(2 * cells.segments.size() + cells.solids.items.size());
  braced.starts.reserve(1 + cells.segments.size() + cells.solids.size());
  const auto add = [&](Span<const Id> corners) {
    if (all_finite || is_usable(points, corners)) {
      braced.items.insert(braced.items.end(), corners.begin(), corners.end());
      braced.close_list();
    }
  };
  for (const Link& segment : cells.segments) {
    add({segment.data(), segment.data() + 2});
  }
  for (Index solid = 0; solid < cells.solids.size(); ++solid) {
    add(cells.solids[solid]);
  }
  return braced;
}

std::vector<Link> distinct_links(const Matrix& points, const std::vector<Link>& pairs,
                                 const Lists<Id>& braced) {
  Lists<Id> higher = collect_lists<Id>(points.rows(), [&](const auto& add) {
    const auto link = [&](Id first, Id second) {
      add(std::min(first, second), std::max(first, second));
    };
    for (const auto& [first, second] : pairs) {
      link(first, second);
    }
    for_each_brace(points, braced, link);
  });
  parallel_each(higher.size(), [&](Index lower) {
    std::sort(higher.items.begin() + higher.starts[lower],
              higher.items.begin() + higher.starts[lower + 1]);
  });
  std::vector<Link> links;
  for (Id lower = 0; lower < higher.size(); ++lower) {
    Id last = lower;
    for (const Id vertex : higher[lower]) {
      if (std::exchange(last, vertex) != vertex && distance_between(points, lower, vertex) > 0) {
        links.push_back({lower, vertex});
      }
    }
  }
  return links;
}

}  // namespace manifold
