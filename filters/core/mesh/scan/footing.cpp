#include "core/mesh/scan/footing.h"

#include "core/data/options.h"
#include "core/mesh/shape/triangle_search.h"
#include "core/reduce/neighborhoods.h"

namespace manifold {
namespace {

using Eigen::Vector3d;

// Gives the points whose start no triangle has the nearest vertex that one has.
void start_on_surface(const Matrix& vertices, const Lists<Id>& triangles_at, const Matrix& points,
                      std::vector<Id>& starts) {
  std::vector<Id> lost;
  for (Id point = 0; point < size_of(starts); ++point) {
    if (!points.row(point).allFinite()) {
      starts[point] = no_id;
    } else if (starts[point] == no_id || triangles_at[starts[point]].size() == 0) {
      lost.push_back(point);
    }
  }
  std::vector<Id> used = all_ids(vertices.rows());
  const auto is_unused = [&](Id vertex) { return triangles_at[vertex].size() == 0; };
  used.erase(std::remove_if(used.begin(), used.end(), is_unused), used.end());
  if (!lost.empty()) {
    const Matrix places = rows_of(vertices, used);
    visit_neighborhoods(*NeighborSearch::over(places), places, rows_of(points, lost), 1, {},
                        [&](Id query, const Neighbors& near, Index row) {
                          starts[lost[query]] = used[near.ids(row, 0)];
                        });
  }
}

struct Foot {
  Id triangle = no_id;
  Vector3d weights = Vector3d::Constant(NAN);
  double squared_distance = NAN;
};

template <class Row>
Foot foot_on(const Ground& ground, Id triangle, const Row& point) {
  const auto [a, b, c] = ground.triangles[triangle];
  const Matrix& vertices = ground.vertices;
  const auto [weights, way] =
      foot_in<Row>(vertices.row(a), vertices.row(b), vertices.row(c), point);
  return {triangle, weights, way.squaredNorm()};
}

// Goes from vertex to vertex while that leads to a nearer triangle.
template <class Row>
Foot walk(const Ground& ground, const Lists<Id>& triangles_at, const Row& point, Id vertex) {
  Foot best;
  const auto look_round = [&](Id centre) {
    for (const Id triangle : triangles_at[centre]) {
      if (const Foot foot = foot_on(ground, triangle, point);
          best.triangle == no_id || foot.squared_distance < best.squared_distance) {
        best = foot;
      }
    }
  };
  look_round(vertex);
  for (Id before = no_id; best.triangle != before && best.weights.minCoeff() < 0;) {
    before = best.triangle;
    for (const Id corner : ground.triangles[before]) {
      if (corner != vertex) {
        look_round(corner);
      }
    }
  }
  return best;
}

// Slides the foot until the point lies upright over it. Returns the height.
double lift(const Ground& ground, const Lists<Id>& triangles_at, const Vector3d& point,
            Foot& foot) {
  constexpr int rounds = 3;
  double height = 0;
  for (int round = 0; round < rounds && std::isfinite(foot.squared_distance); ++round) {
    const Vector3d upright = ground.upright(foot.triangle, foot.weights);
    const Vector3d face = ground.face_normal(foot.triangle);
    const Id corner = ground.triangles[foot.triangle][0];
    height = face.dot(point - position(ground.vertices, corner)) / face.dot(upright);
    const Vector3d below = point - height * upright;
    Foot moved = foot_on(ground, foot.triangle, below);
    if (round == 0 && moved.weights.minCoeff() < 0 && foot.weights.minCoeff() >= 0) {
      moved = walk(ground, triangles_at, below, corner);
    }
    foot.triangle = moved.triangle;
    foot.weights = moved.weights;
  }
  return height - ground.bulge(foot.triangle, foot.weights);
}

}  // namespace

Footing find_footing(const Ground& ground, const Matrix& points, std::vector<Id> starts) {
  using WideRow = Eigen::Matrix<double, 1, Eigen::Dynamic, Eigen::RowMajor, 1, working_axes>;
  const Lists<Id> triangles_at =
      triangles_by_vertex(ground.vertices.rows(), size_of(ground.triangles),
                          [&](Id triangle) { return ground.triangles[triangle]; });
  start_on_surface(ground.vertices, triangles_at, points, starts);
  const Index count = points.rows();
  Footing footing{std::vector<Id>(count), Matrix(count, 3), Vector::Zero(count), Vector(count)};
  parallel_each(count, [&](Index point) {
    Foot foot;
    if (starts[point] == no_id) {
      footing.heights[point] = NAN;
    } else if (points.cols() == 3) {
      foot = walk<Vector3d>(ground, triangles_at, points.row(point), starts[point]);
      footing.heights[point] = lift(ground, triangles_at, points.row(point), foot);
    } else {
      foot = walk<WideRow>(ground, triangles_at, points.row(point), starts[point]);
    }
    footing.triangles[point] = foot.triangle;
    footing.weights.row(point) = foot.weights;
    footing.distances[point] = std::sqrt(foot.squared_distance);
  });
  return footing;
}

void Footing::append(const Footing& other, const std::vector<Id>& points) {
  const std::vector<Id> more = ids_at(other.triangles, points);
  triangles.insert(triangles.end(), more.begin(), more.end());
  const auto extend = [&](auto& values, const auto& others) {
    values.conservativeResize(size_of(triangles), Eigen::NoChange);
    values.bottomRows(size_of(points)) = rows_of(others, points);
  };
  extend(weights, other.weights);
  extend(heights, other.heights);
  extend(distances, other.distances);
}

// A stencil for each corner, whose followers are the points for which it weighs most.
Reduction Footing::reduction(const std::vector<Triangle>& cut) const {
  const auto vertex = [&](Id corner) { return cut[corner / 3][corner % 3]; };
  std::vector<Id> corners(triangles.size(), no_id);
  Reduction result = Reduction::to_nearest(corners);
  parallel_each(size_of(corners), [&](Index point) {
    if (triangles[point] != no_id) {
      weights.row(point).maxCoeff(&corners[point]);
      corners[point] += 3 * triangles[point];
      result.nearest[point] = vertex(corners[point]);
    }
  });
  result.followers = members_by_label(corners);
  result.offsets.resize(size_of(result.followers.items), 2);
  parallel_each(result.offsets.rows(), [&](Index item) {
    const Id point = result.followers.items[item];
    result.offsets.row(item) << static_cast<float>(weights(point, next_corner(corners[point]) % 3)),
        static_cast<float>(weights(point, previous_corner(corners[point]) % 3));
  });
  for (Id corner = 0; corner < result.followers.size(); ++corner) {
    result.anchors.items.push_back(vertex(next_corner(corner)));
    result.anchors.items.push_back(vertex(previous_corner(corner)));
    result.anchors.close_list();
  }
  result.slopes = FloatMatrix::Identity(2, 2).replicate(result.followers.size(), 1);
  return result;
}

}  // namespace manifold
