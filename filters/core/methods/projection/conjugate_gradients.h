#pragma once

#include "core/methods/projection/affinities.h"
#include "core/methods/projection/map_space.h"

namespace manifold {

struct Divergence {
  /// KL(P || Q), less the entropy of P, which no map changes.
  double cost = 0;
  /// With respect to the coordinates.
  Matrix gradient;
};

/// Q is proportional to 1 / (1 + |y_i - y_j|^2) over all pairs.
Divergence divergence_at(const Affinities& affinities, const Matrix& coordinates);

/// Lowers the divergence plus penalty / 2 times the map's squared norm, by Polak and Ribiere's
/// conjugate gradients in that norm.
class ConjugateGradients {
 public:
  /// The first two arguments must outlive this. `start` holds the coefficients of the first map.
  ConjugateGradients(const Affinities& affinities, const MapSpace& space, double penalty,
                     const Matrix& start);

  /// Returns false, and stays, if no step lowers the cost.
  bool step();

  [[nodiscard]] const Matrix& coefficients() const { return state_.map.coefficients; }
  [[nodiscard]] const Matrix& coordinates() const { return state_.map.coordinates; }
  [[nodiscard]] double cost() const { return state_.cost; }
  /// How the landmarks move along the steepest descent.
  [[nodiscard]] Matrix field() const { return -gradient_.coordinates; }

 private:
  // A map, or a change of one. Keeping both forms spares the line search all large products.
  struct Map {
    Matrix coefficients;
    Matrix coordinates;

    [[nodiscard]] Map plus(double factor, const Map& other) const {
      return {coefficients + factor * other.coefficients, coordinates + factor * other.coordinates};
    }
  };
  struct State {
    Map map;
    double cost = 0;
    Matrix gradient;
  };

  [[nodiscard]] State state_at(Map map) const;
  bool search_line();
  void restart();

  const Affinities& affinities_;
  const MapSpace& space_;
  double penalty_;
  State state_;
  Map gradient_;
  Map direction_;
  // What the last step would have gained on a straight slope; the next starts from the same.
  double expected_gain_ = INFINITY;
};

}  // namespace manifold
