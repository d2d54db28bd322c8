#pragma once

#include "core/graph/patches.h"
#include "core/methods/springs/pulls.h"
#include "core/result/fit.h"

// The equations and symbols are those of docs/method.md. ND is the neighbour degree.
namespace manifold {

/// A spring each way along every edge, with the symmetric degree, times the edge's `trust` if
/// that is given.
Lists<Spring> symmetric_springs(const Graph& graph, const Vector& trust = {});

/// The edges of `graph`, each with the mean of its two degrees among `springs`. If some exceed 1,
/// all are scaled down alike.
std::vector<NeighborEdge> edges_of(const Graph& graph, const Lists<Spring>& springs);

/// The deforming field at one set of positions, in the parts that the weights combine. The
/// repulsion has all of Eq. 3, if it was asked for.
struct Forces : Pulls {
  /// Over the ordered pairs, the sums of d and ND d0^2.
  double distances = 0;
  double squared_rests = 0;

  /// V of Eq. 5.
  [[nodiscard]] Matrix field(const Weights& weights, Matrix reused = {}) const;
  [[nodiscard]] auto field_entries(const Weights& weights) const {
    return weights.repulsion * entries_of(repulsion) + weights.elastic * entries_of(pull);
  }
  /// With symmetric springs, V is minus the gradient of this.
  [[nodiscard]] double energy(const Weights& weights) const;
  /// The a1 / a2 that the springs balance when stretched by `mean_strain` on average.
  [[nodiscard]] double repulsion_for(double mean_strain) const;
  /// The record of an iteration that ends at `positions`.
  [[nodiscard]] Stage stage(const Matrix& positions, const Matrix& field,
                            const Weights& weights) const {
    return {to_floats(positions), to_floats(field), to_floats(strain), weights};
  }
};

enum class WithRepulsion { yes, no };

/// Eq. 3 and 4 on a graph. Each patch repels, and is repelled, as one point at its centre; with a
/// patch per node that is the sum over all pairs.
class Field {
 public:
  Field(Lists<Spring> springs, Patches patches);

  [[nodiscard]] const Lists<Spring>& springs() const { return springs_; }
  [[nodiscard]] const Patches& patches() const { return patches_; }

  /// Fresh memory costs more than the forces do, so that of `reused` is taken over.
  [[nodiscard]] Forces at(const Matrix& positions, WithRepulsion repulsion = WithRepulsion::yes,
                          Forces reused = {}) const;

 private:
  Lists<Spring> springs_;
  PackedSprings packed_;
  Patches patches_;
  Vector masses_;
  double squared_rests_;
};

}  // namespace manifold
