#pragma once

namespace manifold {

/// What the solver is told of the shape.
struct Prior {
  /// The dimension of the manifold along which the springs rest; 0 if they are straight.
  int manifold_dimension = 0;
  /// The estimate of the dimension is at least this.
  int least_axes = 0;
  /// Whether the manifold is laid out straight, at the cost of its lengths.
  bool is_straightened = false;
};

}  // namespace manifold
