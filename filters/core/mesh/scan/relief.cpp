#include "core/mesh/scan/relief.h"

#include <Eigen/Cholesky>
#include <Eigen/Geometry>
#include <utility>

#include "core/base/shortest_paths.h"
#include "core/base/subset.h"
#include "core/mesh/scan/ground.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

using Eigen::Vector3d;
using Terms = Eigen::Matrix<double, 6, 1>;

/// The surface z = c . (1, x, y, xx, xy, yy) + k zz in axes of its own. With k the larger bend of
/// the first part, it holds every cylinder and sphere exactly.
class Quadric {
 public:
  Quadric(Vector3d origin, const Vector3d& normal, double size)
      : origin_(std::move(origin)), size_(size) {
    face(normal);
  }

  /// Improves the fit to some weighted points. Those far from the last fit count for less.
  void fit(const Matrix& points, const Vector& weights, bool is_robust) {
    // In multiples of the median residual.
    constexpr double tolerated = 3;
    constexpr double ridge = 1e-9;
    const auto miss = [&](Id point) { return std::abs(excess(own(position(points, point)))); };
    const double scale = tolerated * sampled_quantile(points.rows(), 0.5, miss) + ridge;
    Eigen::Matrix<double, 6, 6> scatter = Eigen::Matrix<double, 6, 6>::Zero();
    Terms moments = Terms::Zero();
    for (Id point = 0; point < points.rows(); ++point) {
      const Vector3d place = own(position(points, point));
      const Terms terms = terms_at(place);
      const double weight = weights[point] / (is_robust ? 1 + std::pow(miss(point) / scale, 2) : 1);
      scatter += weight * terms * terms.transpose();
      moments += weight * (place.z() - bend_ * place.z() * place.z()) * terms;
    }
    scatter.diagonal().array() += ridge * scatter(0, 0);
    factors_ = scatter.ldlt().solve(moments);
    const double mean = (factors_[3] + factors_[5]) / 2;
    bend_ = mean + std::copysign(std::hypot(factors_[3] - factors_[5], factors_[4]) / 2, mean);
  }

  /// Moves the origin onto the surface, and the third axis to its normal there.
  void recentre() {
    const Vector3d foot = nearest(origin_);
    face(axes_.transpose() * slope(own(foot)));
    origin_ = foot;
  }

  [[nodiscard]] Vector3d nearest(const Vector3d& point) const {
    Vector3d place = own(point);
    for (int step = 0; step < 2; ++step) {
      place -= excess(place) * slope(place) / std::max(1.0, slope(place).squaredNorm());
    }
    return origin_ + size_ * axes_.transpose() * place;
  }

 private:
  void face(const Vector3d& normal) {
    const Eigen::Matrix3d before = axes_;
    axes_ = Eigen::Quaterniond::FromTwoVectors(before.row(2), normal).matrix() * before.transpose();
    axes_.transposeInPlace();
    factors_.head<3>().setZero();
  }
  [[nodiscard]] Vector3d own(const Vector3d& point) const {
    return axes_ * (point - origin_) / size_;
  }
  static Terms terms_at(const Vector3d& at) {
    return {1, at.x(), at.y(), at.x() * at.x(), at.x() * at.y(), at.y() * at.y()};
  }
  [[nodiscard]] double excess(const Vector3d& at) const {
    return at.z() - bend_ * at.z() * at.z() - factors_.dot(terms_at(at));
  }
  [[nodiscard]] Vector3d slope(const Vector3d& at) const {
    return {-factors_[1] - 2 * factors_[3] * at.x() - factors_[4] * at.y(),
            -factors_[2] - factors_[4] * at.x() - 2 * factors_[5] * at.y(), 1 - 2 * bend_ * at.z()};
  }

  Vector3d origin_;
  double size_;
  Eigen::Matrix3d axes_ = Eigen::Matrix3d::Identity();
  Terms factors_ = Terms::Zero();
  double bend_ = 0;
};

/// The vertices within some distance of one along the edges, the nearest first.
class Discs {
 public:
  Discs(const Matrix& vertices, const std::vector<Triangle>& triangles)
      : vertices_(vertices), distances_(Vector::Constant(vertices.rows(), INFINITY)) {
    neighbors_ = collect_lists<Id>(vertices.rows(), [&](const auto& add) {
      for (const Triangle& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) {
          add(triangle[corner], triangle[(corner + 1) % 3]);
          add(triangle[corner], triangle[(corner + 2) % 3]);
        }
      }
    });
  }

  std::vector<Reached> around(Id centre, double radius) {
    std::vector<Reached> disc;
    shorten_paths({centre}, distances_, [&](Id vertex, const auto& offer) {
      disc.emplace_back(distances_[vertex], vertex);
      for (const Id other : neighbors_[vertex]) {
        if (const double step = distance_between(vertices_, vertex, other);
            distances_[vertex] + step < radius) {
          offer(other, step);
        }
      }
      return true;
    });
    for (const auto& [distance, vertex] : disc) {
      distances_[vertex] = INFINITY;
    }
    return disc;
  }

 private:
  const Matrix& vertices_;
  Lists<Id> neighbors_;
  Vector distances_;
};

double fading(double share) { return std::pow(std::max(0.0, 1 - share * share), 2); }

}  // namespace

Matrix without_relief(const Matrix& vertices, const std::vector<Triangle>& triangles,
                      double width) {
  // A quadric is fitted to a disc of radius `width`, and serves the middle of it.
  constexpr double spacing = 0.3;
  constexpr double served = 0.6;
  constexpr Index least_vertices = 12;
  constexpr Index most_vertices = 400;
  constexpr int rounds = 8;
  const Matrix normals = Ground::of(vertices, triangles, true).normals;
  Vector areas = Vector::Zero(vertices.rows());
  for (const Triangle& triangle : triangles) {
    areas(triangle).array() += area_of(sides_of(vertices, triangle));
  }
  Discs discs(vertices, triangles);
  std::vector<bool> is_served(vertices.rows());
  Matrix moves = Matrix::Zero(vertices.rows(), 3);
  Vector totals = Vector::Constant(vertices.rows(), std::numeric_limits<double>::min());
  for (Id centre = 0; centre < vertices.rows(); ++centre) {
    const std::vector<Reached> disc =
        is_served[centre] ? std::vector<Reached>() : discs.around(centre, width);
    if (size_of(disc) < least_vertices) {
      continue;
    }
    const std::vector<Id> some = spread_subset(size_of(disc), most_vertices);
    Matrix points(size_of(some), 3);
    Vector weights(size_of(some));
    Vector3d normal = Vector3d::Zero();
    for (Index index = 0; index < size_of(some); ++index) {
      const auto [distance, vertex] = disc[some[index]];
      points.row(index) = vertices.row(vertex);
      weights[index] = areas[vertex] * fading(distance / width);
      normal += areas[vertex] * fading(2 * distance / width) * position(normals, vertex);
    }
    Quadric quadric(position(vertices, centre), normal, std::min(width, disc.back().first));
    for (int round = 0; round < rounds; ++round) {
      quadric.recentre();
      quadric.fit(points, weights, 2 * round >= rounds);
    }
    for (const auto& [distance, vertex] : disc) {
      is_served[vertex] = is_served[vertex] || distance < spacing * width;
      if (const double weight = fading(distance / (served * width)); weight > 0) {
        const Vector3d here = position(vertices, vertex);
        moves.row(vertex) += weight * (quadric.nearest(here) - here);
        totals[vertex] += weight;
      }
    }
  }
  return vertices + totals.cwiseInverse().asDiagonal() * moves;
}

}  // namespace manifold
