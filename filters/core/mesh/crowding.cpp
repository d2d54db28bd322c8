#include "core/mesh/crowding.h"

#include <Eigen/SparseCholesky>

#include "core/mesh/triangle_shape.h"

namespace manifold {
namespace {

// Enough to show ears and fingers; a solve then takes about a millisecond.
constexpr Index cluster_goal = 2000;
// Keeps the matrix of clusters definite where triangles are obtuse.
constexpr double least_cotangent = 0.01;
// On the diagonal, this holds a cluster at zero.
constexpr double holding_weight = 1e12;

/// Grows compact clusters of up to `size` vertices. Returns the first vertex of each.
std::vector<Id> grow_clusters(const Surface& surface, Index size, std::vector<Id>& labels) {
  const Lists<Id> neighbours = collect_lists<Id>(surface.vertex_count, [&](const auto& add) {
    for (Id side = 0; side < surface.corner_count(); ++side) {
      if (surface.stands_for_edge(side)) {
        const auto [from, to] = surface.ends(side);
        add(from, to);
        add(to, from);
      }
    }
  });
  labels.assign(surface.vertex_count, no_id);
  std::vector<Id> seeds;
  for (Id seed = 0; seed < surface.vertex_count; ++seed) {
    if (labels[seed] != no_id) {
      continue;
    }
    std::vector<Id> members{seed};
    labels[seed] = static_cast<Id>(seeds.size());
    for (std::size_t head = 0; head < members.size(); ++head) {
      for (const Id neighbour : neighbours[members[head]]) {
        if (labels[neighbour] == no_id && size_of(members) < size) {
          labels[neighbour] = labels[seed];
          members.push_back(neighbour);
        }
      }
    }
    seeds.push_back(seed);
  }
  return seeds;
}

Matrix cluster_centres(const Matrix& points, const std::vector<Id>& labels, Index count) {
  Matrix sums = Matrix::Zero(count, 3);
  Vector sizes = Vector::Zero(count);
  for (Index vertex = 0; vertex < points.rows(); ++vertex) {
    sums.row(labels[vertex]) += points.row(vertex);
    ++sizes[labels[vertex]];
  }
  return sums.array().colwise() / sizes.array();
}

/// Two clusters conduct as the length of their common border over the distance of their centres.
/// For single vertices that is the cotangent formula.
Eigen::SparseMatrix<double> cluster_laplacian(const Patch& patch, const std::vector<Id>& labels,
                                              Index count) {
  const Matrix centres = cluster_centres(patch.points, labels, count);
  std::vector<Eigen::Triplet<double>> entries;
  for (const Triangle& triangle : patch.surface.triangles) {
    for (int side = 0; side < 3; ++side) {
      const Id first = labels[triangle[side]];
      const Id second = labels[triangle[(side + 1) % 3]];
      if (first != second) {
        const Sides sides = sides_of(patch.points, triangle);
        const double cotangent = dot_at(sides, (side + 2) % 3) / (2 * solid_area_of(sides));
        const double nearness =
            std::min(1.0, sides[side] / distance_between(centres, first, second));
        const double weight = count == patch.surface.vertex_count
                                  ? cotangent / 2
                                  : std::max(cotangent, least_cotangent) / 2 * nearness;
        entries.emplace_back(first, first, weight);
        entries.emplace_back(second, second, weight);
        entries.emplace_back(std::max(first, second), std::min(first, second), -weight);
      }
    }
  }
  Eigen::SparseMatrix<double> laplacian(count, count);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  return laplacian;
}

}  // namespace

Crowding::Crowding(const Patch& patch, const Topology& topology) {
  const Index count = patch.surface.vertex_count;
  tips_ = grow_clusters(patch.surface, 1 + count / cluster_goal, cluster_of_vertex_);
  laplacian_ = cluster_laplacian(patch, cluster_of_vertex_, size_of(tips_));
  curvature_ = Vector::Zero(size_of(tips_));
  for (Id vertex = 0; vertex < count; ++vertex) {
    if (topology.loop_of_vertex[vertex] == no_id) {
      const Id cluster = cluster_of_vertex_[vertex];
      curvature_[cluster] += topology.curvature[vertex];
      if (topology.curvature[vertex] > topology.curvature[tips_[cluster]]) {
        tips_[cluster] = vertex;
      }
    }
  }
}

void Crowding::release(const std::vector<Id>& vertices) {
  for (const Id vertex : vertices) {
    laplacian_.coeffRef(cluster_of_vertex_[vertex], cluster_of_vertex_[vertex]) = holding_weight;
  }
}

Id Crowding::worst_vertex(const Vector& limits) const {
  const Vector shrinking =
      Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(laplacian_).solve(curvature_);
  Id worst = no_id;
  double highest = 1;
  for (Index cluster = 0; cluster < shrinking.size(); ++cluster) {
    const double excess = shrinking[cluster] / limits[tips_[cluster]];
    if (excess > (1 + tie_margin) * highest) {
      highest = excess;
      worst = tips_[cluster];
    }
  }
  return worst;
}

}  // namespace manifold
