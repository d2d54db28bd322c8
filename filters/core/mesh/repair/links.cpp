#include "core/mesh/repair/links.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/mesh/repair/usable_cells.h"

namespace manifold {
namespace {

// Up to a hexahedron or a quadratic tetrahedron, every pair of corners is linked.
constexpr Index most_corners_fully_linked = 10;

/// Four corners far from lying in a plane. Its distances to them fix any other corner.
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

void brace_solid(const Matrix& points, Span<const Id> corners, std::vector<Link>& pairs) {
  if (corners.size() <= most_corners_fully_linked) {
    for (Index second = 1; second < corners.size(); ++second) {
      for (Index first = 0; first < second; ++first) {
        pairs.push_back({corners[first], corners[second]});
      }
    }
    return;
  }
  for (const Id anchor : choose_anchors(points, corners)) {
    for (const Id corner : corners) {
      pairs.push_back({anchor, corner});
    }
  }
}

}  // namespace

std::vector<Link> brace_lines_and_solids(const Matrix& points, const Cells& cells) {
  std::vector<Link> pairs;
  for (const Link& segment : cells.segments) {
    if (is_usable(points, {segment.data(), segment.data() + 2})) {
      pairs.push_back(segment);
    }
  }
  for (Index solid = 0; solid < cells.solids.size(); ++solid) {
    if (is_usable(points, cells.solids[solid])) {
      brace_solid(points, cells.solids[solid], pairs);
    }
  }
  return pairs;
}

std::vector<Link> distinct_links(const Matrix& points, const std::vector<Link>& pairs) {
  Lists<Id> higher = collect_lists<Id>(points.rows(), [&](const auto& add) {
    for (const auto& [first, second] : pairs) {
      add(std::min(first, second), std::max(first, second));
    }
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
