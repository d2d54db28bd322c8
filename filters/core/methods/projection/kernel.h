#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// The local kernel is in local_kernel.h.
enum class KernelType { linear, polynomial, gaussian, local };

/// Compares samples with landmarks, from their distances alone. With x and l measured from the
/// landmarks' mean, it is x.l / width^2, (1 + x.l / width^2)^degree or exp(-|x - l|^2 / 2 width^2).
struct Kernel {
  KernelType type = KernelType::linear;
  double width = 1;
  int degree = 1;
  /// The squared distance of each landmark from their mean.
  RowVector squared_radii;

  /// Turns the squared distances to the landmarks, one sample in each row, into kernel values.
  void apply(Matrix& squared) const;
};

/// `squared` holds the squared distances between the landmarks. A `width` of 0 is chosen from them.
Kernel fit_kernel(const Matrix& squared, KernelType type, double width, int degree);

}  // namespace manifold
