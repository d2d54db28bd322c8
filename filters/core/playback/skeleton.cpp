#include "core/playback/skeleton.h"

#include <algorithm>

#include "core/linalg/sparse_solver.h"
#include "core/playback/rotations.h"

namespace manifold {
namespace {

using Eigen::Quaterniond;
using Eigen::Vector3d;

Vector3d row_of(const Matrix& values, Index row) { return values.row(row).head<3>(); }

Graph bones_between(const Graph& body, const Patches& patches) {
  std::vector<Link> links;
  for (const Edge& edge : body.edges()) {
    const auto [low, high] =
        std::minmax(patches.patch_of_node[edge.ends[0]], patches.patch_of_node[edge.ends[1]]);
    if (low != high) {
      links.push_back({low, high});
    }
  }
  std::sort(links.begin(), links.end());
  links.erase(std::unique(links.begin(), links.end()), links.end());
  std::vector<Edge> bones(links.size());
  std::transform(links.begin(), links.end(), bones.begin(), [](const Link& ends) {
    return Edge{ends, 1};
  });
  return {patches.members.size(), std::move(bones)};
}

// Finds the values at the joints, with a mean of 0, whose changes along the bones are nearest to
// those asked for.
class Integrator {
 public:
  explicit Integrator(const Graph& bones) : bones_(bones), solver_(matrix_) {
    matrix_.coeffRef(0, 0) += 1;
    solver_.factorize(matrix_);
  }

  template <class Change>
  [[nodiscard]] Matrix operator()(const Change& change_along) const {
    Matrix values = Matrix::Zero(bones_.node_count(), 3);
    for (Index bone = 0; bone < size_of(bones_.edges()); ++bone) {
      const auto [from, to] = bones_.edges()[bone].ends;
      const Vector3d change = change_along(bone, from, to);
      values.row(from).head<3>() -= change;
      values.row(to).head<3>() += change;
    }
    solver_.solve(values);
    return values.rowwise() - values.colwise().mean();
  }

 private:
  const Graph& bones_;
  SparseMatrix matrix_ = laplacian(bones_.node_count(), [&](const auto& add) {
    for (const Edge& bone : bones_.edges()) {
      add(bone.ends[0], bone.ends[1], 1);
    }
  });
  SparseSolver solver_;
};

// These two are each other's inverse, and exact for small turns.
Vector3d axis_of(const Quaterniond& turn) { return (turn.w() < 0 ? -2 : 2) * turn.vec(); }
Quaterniond turn_about(const Vector3d& axis) {
  return Quaterniond(Eigen::AngleAxisd(axis.norm(), axis.normalized()));
}

}  // namespace

Skeleton::Skeleton(const Graph& body, const Matrix& start, const Matrix& end, Index joints)
    : patches(grow_patches(body, joints)),
      bones(bones_between(body, patches)),
      first{patches.means(start), std::vector<Quaterniond>(bones.node_count())},
      growths(bones.node_count()),
      last_centres(patches.means(end)) {
  const auto fit = [&](Index joint) {
    Eigen::Matrix3d overlap = Eigen::Matrix3d::Zero();
    Eigen::Array2d squares = Eigen::Array2d::Constant(std::numeric_limits<double>::min());
    for (const Id node : patches.members[joint]) {
      for (const Arc& arc : body.arcs(node)) {
        const Vector3d before = row_of(start, arc.to) - row_of(start, node);
        const Vector3d after = row_of(end, arc.to) - row_of(end, node);
        overlap += before * after.transpose();
        squares += Eigen::Array2d(before.squaredNorm(), after.squaredNorm());
      }
    }
    growths[joint] = std::sqrt(squares[1] / squares[0]);
    first.turns[joint] = best_rotation(overlap);
  };
  parallel_each(bones.node_count(), fit, 1 + light_block * bones.node_count() / start.rows() / 4);
}

std::vector<Skeleton::Stance> Skeleton::unbend(Index steps) const {
  // The axes are corrected once in a step, which is enough if it is this short.
  constexpr Index least_steps = 40;
  const Index substeps = (least_steps + steps - 1) / steps;
  const auto count = static_cast<double>(steps * substeps);
  const Integrator integrate(bones);
  // For each bone: the turn along it that is left, and what one step takes off that.
  std::vector<Quaterniond> bends;
  std::vector<Quaterniond> easings;
  for (const Edge& bone : bones.edges()) {
    bends.push_back(first.turns[bone.ends[0]].conjugate() * first.turns[bone.ends[1]]);
    const Eigen::AngleAxisd bend(bends.back());
    easings.emplace_back(Eigen::AngleAxisd(-bend.angle() / count, bend.axis()));
  }
  std::vector<Stance> stances{first};
  std::vector<Quaterniond> turns = first.turns;
  for (Index step = 1; step <= steps * substeps; ++step) {
    const Matrix corrections = integrate([&](Index bone, Id from, Id to) {
      bends[bone] *= easings[bone];
      return axis_of(turns[from] * bends[bone] * turns[to].conjugate());
    });
    for (Index joint = 0; joint < size_of(turns); ++joint) {
      turns[joint] = turn_about(row_of(corrections, joint)) * turns[joint];
    }
    if (step % substeps != 0) {
      continue;
    }
    const double done = static_cast<double>(step) / count;
    const auto bone_vector = [&](Index /*bone*/, Id from, Id to) {
      const Vector3d before = row_of(first.centres, to) - row_of(first.centres, from);
      const Vector3d after = row_of(last_centres, to) - row_of(last_centres, from);
      const auto seen_from = [&](Id joint) -> Vector3d {
        const Vector3d own = first.turns[joint].conjugate() * before;
        return turns[joint] * Vector3d(own.array() + changed(joint, done) * (after - own).array());
      };
      return Vector3d((seen_from(from) + seen_from(to)) / 2);
    };
    stances.push_back({integrate(bone_vector), turns});
  }
  return stances;
}

}  // namespace manifold
