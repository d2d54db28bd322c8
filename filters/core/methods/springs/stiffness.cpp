#include "core/methods/springs/stiffness.h"

#include <utility>

#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// The lower triangle of the Laplacian between groups of nodes.
SparseMatrix laplacian_between(const Lists<Spring>& springs, const std::vector<Id>& group_of_node,
                               Index groups) {
  // Holds the graph in place, far more weakly than any spring holds it together.
  constexpr double grounding = 1e-10;
  SparseMatrix matrix = laplacian(groups, [&](const auto& add) {
    for (Index node = 0; node < springs.size(); ++node) {
      for (const Spring& spring : springs[node]) {
        if (spring.to < node) {
          add(group_of_node[node], group_of_node[spring.to], spring.degree);
        }
      }
    }
  });
  matrix.diagonal().array() += grounding;
  return matrix;
}

}  // namespace

Stiffness::Stiffness(const Field& field)
    : Stiffness(field, laplacian_between(field.springs(), all_ids(field.springs().size()),
                                         field.springs().size())) {}

Stiffness::Stiffness(const Field& field, const SparseMatrix& laplacian)
    : patches_(&field.patches()), solver_(laplacian) {
  // A sheet fills about 40 entries per node.
  constexpr Index entries_per_node = 130;
  if (solver_.factor_entries() <= entries_per_node * laplacian.rows()) {
    solver_.factorize(laplacian);
    return;
  }
  inverse_diagonal_ = laplacian.diagonal().cwiseInverse();
  const SparseMatrix coarse =
      laplacian_between(field.springs(), patches_->patch_of_node, patches_->members.size());
  solver_ = SparseSolver(coarse);
  solver_.factorize(coarse);
}

void Stiffness::solve(Matrix& forces) const {
  if (inverse_diagonal_.size() == 0) {
    solver_.solve(forces);
  } else {
    Matrix shared = patches_->means(forces);
    for (Index patch = 0; patch < shared.rows(); ++patch) {
      shared.row(patch) *= static_cast<double>(patches_->members[patch].size());
    }
    solver_.solve(shared);
    const auto add = [&](Index node) {
      forces.row(node) =
          inverse_diagonal_[node] * forces.row(node) + shared.row(patches_->patch_of_node[node]);
    };
    parallel_each(forces.rows(), add, values_per_task / forces.cols());
  }
  forces = centred(std::move(forces));
}

}  // namespace manifold
