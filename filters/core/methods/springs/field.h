#pragma once

#include "core/graph/patches.h"
#include "core/result/fit.h"

// The equations and symbols are those of docs/method.md. ND is the neighbour degree.
namespace manifold {

/// A neighbour j in N_i.
struct Spring {
  Id to;
  /// ND_ij.
  double degree;
  /// d0_ij.
  double rest;
};

/// A spring each way along every edge, with the symmetric degree, times the edge's `trust` if
/// that is given.
Lists<Spring> symmetric_springs(const Graph& graph, const Vector& trust = {});

/// The edges of `graph`, each with the mean of its two degrees among `springs`. If some exceed 1,
/// all are scaled down alike.
std::vector<NeighborEdge> edges_of(const Graph& graph, const Lists<Spring>& springs);

/// The deforming field at one set of positions, in the parts that the weights combine.
struct Forces {
  /// The sums of Eq. 3; empty if they were not asked for.
  Matrix repulsion;
  /// The sums of Eq. 4.
  Matrix pull;
  /// The RMS change of each node's springs, over their RMS rest length.
  Vector strain;

  /// Over the ordered pairs, the sums of d, ND d, ND (d - d0)^2 and ND d0^2.
  double distances = 0;
  double spring_distances = 0;
  double squared_stretch = 0;
  double squared_rests = 0;

  /// V of Eq. 5.
  [[nodiscard]] Matrix field(const Weights& weights) const;
  /// With symmetric springs, V is minus the gradient of this.
  [[nodiscard]] double energy(const Weights& weights) const;
  /// The a1 / a2 that the springs balance when stretched by `mean_strain` on average.
  [[nodiscard]] double repulsion_for(double mean_strain) const;
  /// The record of an iteration that ends at `positions`.
  [[nodiscard]] Stage stage(const Matrix& positions, const Weights& weights) const {
    return {to_floats(positions), to_floats(field(weights)), to_floats(strain), weights};
  }
};

enum class Repulsion { wanted, not_wanted };

/// Eq. 3 and 4 on a graph. Each patch repels, and is repelled, as one point at its centre; with a
/// patch per node that is the sum over all pairs.
class Field {
 public:
  Field(Lists<Spring> springs, Patches patches);

  [[nodiscard]] const Lists<Spring>& springs() const { return springs_; }
  [[nodiscard]] const Patches& patches() const { return patches_; }

  [[nodiscard]] Forces at(const Matrix& positions, Repulsion repulsion = Repulsion::wanted) const;

 private:
  Lists<Spring> springs_;
  Patches patches_;
  Vector masses_;
};

}  // namespace manifold
