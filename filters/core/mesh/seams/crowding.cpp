#include "core/mesh/seams/crowding.h"

#include <limits>

#include "core/base/subset.h"

namespace manifold {
namespace {

// As a share of the diagonal. Triangles of no area leave the matrix singular without it.
constexpr double damping = 1e-9;

/// For each vertex of a level, the nearest one that the next level has.
std::vector<Id> nearest_coarse_ids(const SheetLevel& level) {
  std::vector<Id> nearest = level.coarse_ids;
  std::vector<double> distances(nearest.size(), std::numeric_limits<double>::infinity());
  for (const Face& face : level.sheet.faces) {
    for (int side = 0; side < 3; ++side) {
      const Id vertex = face.corners[side];
      if (level.coarse_ids[vertex] == no_id && face.sides[side] < distances[vertex]) {
        distances[vertex] = face.sides[side];
        nearest[vertex] = level.coarse_ids[face.corners[(side + 1) % 3]];
      }
    }
  }
  return nearest;
}

/// The lower triangle of the cotangent Laplacian.
SparseMatrix laplacian_of(const Sheet& sheet) {
  SparseMatrix matrix = laplacian(sheet.vertex_count, [&](const auto& add) {
    for (const Face& face : sheet.faces) {
      for (int side = 0; side < 3; ++side) {
        add(face.corners[side], face.corners[(side + 1) % 3],
            dot_at(face.sides, (side + 2) % 3) / (4 * solid_area_of(face.sides)));
      }
    }
  });
  matrix.diagonal() *= 1 + damping;
  return matrix;
}

}  // namespace

Crowding::Crowding(const std::vector<SheetLevel>& levels, const Topology& topology, Index clusters)
    : Crowding(levels.data(),
               std::find_if(
                   levels.data(), &levels.back(),
                   [&](const SheetLevel& level) { return level.sheet.vertex_count <= clusters; }),
               topology) {}

Crowding::Crowding(const SheetLevel* finest, const SheetLevel* chosen, const Topology& topology)
    : cluster_of_vertex_(all_ids(chosen->sheet.vertex_count)),
      tips_(cluster_of_vertex_.size(), no_id),
      shares_(Vector::Zero(size_of(tips_))),
      curvature_(shares_),
      laplacian_(laplacian_of(chosen->sheet)),
      solver_(laplacian_) {
  for (const SheetLevel* level = chosen; level != finest;) {
    std::vector<Id> clusters = nearest_coarse_ids(*--level);
    for (Id& cluster : clusters) {
      cluster = cluster_of_vertex_[cluster];
    }
    cluster_of_vertex_ = std::move(clusters);
  }
  const Lists<Id> loops = members_by_label(topology.loop_of_vertex);
  for (Id vertex = 0; vertex < size_of(cluster_of_vertex_); ++vertex) {
    const Id cluster = cluster_of_vertex_[vertex];
    Id& tip = tips_[cluster];
    if (tip == no_id || topology.curvature[vertex] > topology.curvature[tip]) {
      tip = vertex;
    }
    shares_[cluster] += 1 / static_cast<double>(cluster_of_vertex_.size());
    // Until it is released, a border loop is treated as capped, and shares the cap's curvature.
    const Id loop = topology.loop_of_vertex[vertex];
    curvature_[cluster] += loop == no_id ? topology.curvature[vertex]
                                         : topology.loops[loop].lid_curvature /
                                               static_cast<double>(loops[loop].size());
  }
}

void Crowding::release(const std::vector<Id>& vertices) {
  for (const Id vertex : vertices) {
    laplacian_.coeffRef(cluster_of_vertex_[vertex], cluster_of_vertex_[vertex]) = holding_weight;
  }
}

Matrix Crowding::shrinking() {
  Matrix values = curvature_;
  solver_.factorize(laplacian_);
  solver_.solve(values);
  return values;
}

std::pair<double, Id> Crowding::best_relief(const Vector& costs) {
  // A cut to a saddle opens into an overlap, which takes back some of the gain.
  constexpr double saddle_share = 0.5;
  const Vector own = shrinking();
  // By how much a unit of curvature at each cluster raises the mean of u squared.
  Matrix leverage = shares_.cwiseProduct(own);
  solver_.solve(leverage);
  Id best = no_id;
  double highest = 0;
  for (Index cluster = 0; cluster < own.size(); ++cluster) {
    const double cost = costs[tips_[cluster]];
    const double gain = cost > 0 ? (own[cluster] < 0 ? saddle_share : 1) * own[cluster] *
                                       leverage(cluster, 0) / std::sqrt(cost)
                                 : 0;
    if (gain > (1 + tie_margin) * highest) {
      highest = gain;
      best = tips_[cluster];
    }
  }
  return {std::sqrt(shares_.dot(own.cwiseAbs2())), best};
}

Id Crowding::worst_vertex(const Vector& limits) {
  const Matrix shrinking = this->shrinking();
  Id worst = no_id;
  double highest = 1;
  for (Index cluster = 0; cluster < shrinking.size(); ++cluster) {
    const double excess = shrinking(cluster, 0) / limits[tips_[cluster]];
    if (excess > (1 + tie_margin) * highest) {
      highest = excess;
      worst = tips_[cluster];
    }
  }
  return worst;
}

}  // namespace manifold
