#include "core/geometry/clutter.h"

#include <Eigen/Cholesky>
#include <cmath>

#include "core/base/subset.h"
#include "core/geometry/tangents.h"

namespace manifold {
namespace {

// Whether the neighbourhood of `other` is flat, and `node` lies on it.
bool lies_on_plane(const Level& level, Index dimension, Id node, Id other) {
  // Variances and squared heights, over the variance on the plane's narrowest axis.
  constexpr double thin = 0.2;
  constexpr double always_low = 0.03;
  constexpr double never_low = 0.4;
  // In variances of the plane's own noise.
  constexpr double within_noise = 6;
  // In reaches of `other`. Further off, its plane says nothing.
  constexpr double far = 8;
  const PrincipalAxes plane =
      local_axes(level.places(), level.masses, other, level.neighbors.of(other));
  const double width = plane.variances[dimension - 1];
  const double noise = plane.variances.tail(plane.variances.size() - dimension).sum();
  return plane.variances[dimension] < thin * width &&
         squared_height(plane, dimension, level.places(), node) <
             std::min(never_low * width, always_low * width + within_noise * noise) &&
         level.nodes.distance(node, other) < far * level.reach(other);
}

// Whether a node is a modest blend of its neighbours, as where a manifold bends too fast for a
// plane. That says something only if they are too few to span all axes.
bool lies_among_neighbors(const Level& level, Index node) {
  // In distances to the nearest neighbour: what a weight of 1 costs, and the most that may be left.
  constexpr double ridge = 0.05;
  constexpr double near = 0.25;
  const Matrix& places = level.places();
  if (places.cols() <= level.neighbors.ids.cols()) {
    return false;
  }
  const Matrix offsets = (rows_of(places, level.neighbors.of(node)).rowwise() - places.row(node)) /
                         level.neighbors.distances(node, 0);
  Eigen::MatrixXd gram = offsets.lazyProduct(offsets.transpose());
  gram.diagonal().array() += ridge * ridge;
  return 1 / gram.llt().solve(Vector::Ones(gram.rows())).sum() < near * near;
}

}  // namespace

std::vector<Id> nodes_on_manifold(const Level& level, Index dimension) {
  // A node is sparse if its spacing exceeds that of its neighbours, or the usual one, by these
  // factors. Random sampling seldom causes that.
  constexpr double locally_sparse = 1.2;
  constexpr double sparse = 2;
  // A node with this share of its neighbours' mass lies beside them, in the tail of the noise.
  constexpr double light = 0.2;
  const Vector closeness = Vector::NullaryExpr(level.count(), [&](Index node) {
    const double mass = level.masses[node];
    return (mass == 1 ? 1 : std::pow(mass, 1.0 / static_cast<double>(dimension))) /
           level.reach(node);
  });
  const std::vector<Id> probes = level.probes();
  const double usual =
      sampled_quantile(size_of(probes), 0.5, [&](Id probe) { return closeness[probes[probe]]; });
  const auto mean_around = [&](const Vector& values, Index node) {
    return values(level.neighbors.ids.row(node)).mean();
  };
  enum Standing : char { dropped, doubtful, dense };
  std::vector<Standing> standings(level.count());
  parallel_each(level.count(), [&](Index node) {
    const Span<const Id> around = level.neighbors.of(node);
    // The plane at a node that is this much sparser than its neighbours is not trusted: a few
    // strays and one point of the sheet can look flat.
    constexpr double stray = 3;
    const auto carries = [&](Id other) {
      return stray * closeness[other] > mean_around(closeness, other) &&
             lies_on_plane(level, dimension, static_cast<Id>(node), other);
    };
    const bool is_dense = locally_sparse * closeness[node] > mean_around(closeness, node) &&
                          sparse * closeness[node] > usual;
    const bool is_light = level.masses[node] < light * mean_around(level.masses, node);
    if (is_light || (!is_dense && std::none_of(around.begin(), around.end(), carries) &&
                     !lies_among_neighbors(level, node))) {
      standings[node] = dropped;
    } else {
      standings[node] = is_dense ? dense : doubtful;
    }
  });
  // Deep in the clutter, some neighbourhoods are flat by chance.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (Id node = 0; node < level.count(); ++node) {
      if (standings[node] != doubtful) {
        continue;
      }
      double balance = 0;
      for (const Id other : level.neighbors.of(node)) {
        balance += standings[other] == dropped ? -level.masses[other] : level.masses[other];
      }
      if (balance < 0) {
        standings[node] = dropped;
        has_changed = true;
      }
    }
  }
  std::vector<Id> kept;
  for (Id node = 0; node < level.count(); ++node) {
    if (standings[node] != dropped) {
      kept.push_back(node);
    }
  }
  return kept;
}

}  // namespace manifold
