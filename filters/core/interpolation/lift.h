#pragma once

#include "core/graph/patches.h"

namespace manifold {

/// Carries values from the patches of a coarse level to the samples in them.
class Lift {
 public:
  /// Every sample is a node of its own.
  Lift() = default;
  /// `positions` are the samples, and `centres` and `coarse` the patches.
  Lift(const Matrix& positions, Patches patches, const Matrix& centres, const Graph& coarse);
  /// Has no slopes, so that affine() is constant within each patch too.
  static Lift piecewise_constant(std::vector<Id> patch_of_sample);

  /// Affine within each patch, with the slope fitted to the patches around it.
  [[nodiscard]] Matrix affine(const Matrix& node_values) const;
  /// Constant within each patch.
  [[nodiscard]] Matrix constant(const Matrix& node_values) const;
  /// The other way: the mean over each patch.
  [[nodiscard]] Matrix means(const Matrix& sample_values) const;

 private:
  [[nodiscard]] bool is_identity() const { return patches_.patch_of_node.empty(); }

  Patches patches_;
  FloatMatrix offsets_;
  Lists<Id> anchors_;
  // One row for each item of `anchors_`.
  Matrix slopes_;
};

}  // namespace manifold
