#include "core/mesh/shape/triangulate.h"

#include <Eigen/Geometry>
#include <algorithm>

namespace manifold {
namespace {

// A corner whose sine is smaller is straight, but for round-off.
constexpr double straight_sine = 1e-6;

/// Splits along the diagonal that leaves the rounder triangles, and none turned over.
void triangulate_quad(const Matrix& points, Span<const Id> corners,
                      std::vector<Triangle>& triangles) {
  const Eigen::Vector3d normal = area_vector(points, corners);
  const auto ear_score = [&](int corner) {
    const Eigen::Vector3d here = position(points, corners[corner]);
    const Eigen::Vector3d out = position(points, corners[(corner + 1) % 4]) - here;
    const Eigen::Vector3d back = position(points, corners[(corner + 3) % 4]) - here;
    const double size = out.squaredNorm() + back.squaredNorm() + (out - back).squaredNorm();
    return size > 0 ? out.cross(back).dot(normal) / size : 0;
  };
  const double even = std::min(ear_score(0), ear_score(2));
  const double odd = std::min(ear_score(1), ear_score(3));
  if (even > odd + tie_margin * std::abs(odd)) {
    triangles.insert(triangles.end(), {{0, 1, 3}, {1, 2, 3}});
  } else {
    triangles.insert(triangles.end(), {{0, 1, 2}, {0, 2, 3}});
  }
}

/// Clips every other ear, lap after lap, which gives a convex polygon few long diagonals.
class EarClipper {
 public:
  EarClipper(const Matrix& points, Span<const Id> corners) {
    const Eigen::Vector3d normal = area_vector(points, corners).normalized();
    const Eigen::Vector3d first_axis = normal.isZero() ? normal : normal.unitOrthogonal();
    const Eigen::Vector3d second_axis = normal.cross(first_axis);
    const auto count = static_cast<Id>(corners.size());
    for (Id corner = 0; corner < count; ++corner) {
      const Eigen::Vector3d offset =
          position(points, corners[corner]) - position(points, corners[0]);
      nodes_.push_back({{offset.dot(first_axis), offset.dot(second_axis)},
                        (corner + count - 1) % count,
                        (corner + 1) % count});
    }
    for (Id corner = 0; corner < count; ++corner) {
      if (!is_convex(corner)) {
        dents_.emplace_back(nodes_[corner].place.x(), corner);
      }
    }
    std::sort(dents_.begin(), dents_.end());
  }

  void run(std::vector<Triangle>& triangles) {
    Id corner = 0;
    Index refused = 0;
    // A polygon that crosses itself, or has no area, runs out of ears; any corner must then do.
    bool has_ears = true;
    for (Index left = size_of(nodes_); left > 2; corner = nodes_[corner].next) {
      has_ears = has_ears && refused <= left;
      if (has_ears && !is_ear(corner)) {
        ++refused;
        continue;
      }
      Node& ear = nodes_[corner];
      triangles.push_back({ear.previous, corner, ear.next});
      nodes_[ear.previous].next = ear.next;
      nodes_[ear.next].previous = ear.previous;
      ear.is_clipped = true;
      corner = ear.next;
      refused = 0;
      --left;
    }
  }

 private:
  struct Node {
    Eigen::Vector2d place;
    Id previous;
    Id next;
    bool is_clipped = false;
  };

  static double sine_between(const Eigen::Vector2d& first, const Eigen::Vector2d& second) {
    return cross(first.normalized(), second.normalized());
  }

  [[nodiscard]] bool is_convex(Id corner) const {
    const Node& node = nodes_[corner];
    return sine_between(nodes_[node.next].place - node.place,
                        nodes_[node.previous].place - node.place) > straight_sine;
  }

  [[nodiscard]] bool is_ear(Id corner) const {
    const Eigen::Vector2d& a = nodes_[nodes_[corner].previous].place;
    const Eigen::Vector2d& b = nodes_[corner].place;
    const Eigen::Vector2d& c = nodes_[nodes_[corner].next].place;
    if (b == c) {
      return true;
    }
    if (!is_convex(corner)) {
      return false;
    }
    const auto [low, high] = std::minmax({a.x(), b.x(), c.x()});
    const double margin = straight_sine * (c - a).norm();
    auto dent = std::lower_bound(dents_.begin(), dents_.end(), std::pair(low - margin, no_id));
    for (; dent != dents_.end() && dent->first <= high + margin; ++dent) {
      const Node& node = nodes_[dent->second];
      const Eigen::Vector2d& place = node.place;
      if (!node.is_clipped && cross(a - c, place - c) >= -margin * (c - a).norm() &&
          cross(b - a, place - a) >= 0 && cross(c - b, place - b) >= 0 && place != a &&
          place != b && place != c) {
        return false;
      }
    }
    return true;
  }

  std::vector<Node> nodes_;
  /// The corners that are not convex, by their first coordinate. Only they can spoil an ear.
  std::vector<std::pair<double, Id>> dents_;
};

}  // namespace

Eigen::Vector3d area_vector(const Matrix& points, Span<const Id> corners) {
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (Index corner = 2; corner < corners.size(); ++corner) {
    const Eigen::Vector3d origin = position(points, corners[0]);
    sum += (position(points, corners[corner - 1]) - origin)
               .cross(position(points, corners[corner]) - origin);
  }
  return sum / 2;
}

void triangulate(const Matrix& points, Span<const Id> corners, std::vector<Triangle>& triangles) {
  if (corners.size() == 3) {
    triangles.push_back({0, 1, 2});
  } else if (corners.size() == 4) {
    triangulate_quad(points, corners, triangles);
  } else if (corners.size() > 4) {
    EarClipper(points, corners).run(triangles);
  }
}

}  // namespace manifold
