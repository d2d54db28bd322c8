#include "core/methods/projection/kernel.h"

#include <cmath>
#include <numeric>

#include "core/base/subset.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

// Wide enough that a new sample sees many landmarks, and narrow enough to tell near ones apart:
// between the distance of neighbours and that of typical pairs.
double gaussian_width(const Matrix& squared) {
  constexpr Index trials = 200;
  constexpr double neighbors = 10;
  constexpr double share_of_distance = 0.7;
  const std::vector<Id> rows = spread_subset(squared.rows(), trials);
  const auto typical = [&](double share) {
    return std::sqrt(sampled_quantile(size_of(rows), 0.5, [&](Id trial) {
      const auto row = squared.row(rows[trial]);
      return quantile<double>({row.begin(), row.end()}, share);
    }));
  };
  const auto count = static_cast<double>(squared.rows());
  const double middle = count > 2 ? 0.5 : 1;
  return share_of_distance *
         std::sqrt(typical(std::min(middle, neighbors / count)) * typical(middle));
}

}  // namespace

void Kernel::apply(Matrix& squared) const {
  const double factor = -0.5 / (width * width);
  for (auto row : squared.rowwise()) {
    if (type == KernelType::gaussian) {
      simd::exponentiate(row.data(), row.size(), factor);
      continue;
    }
    row -= squared_radii;
    // Eigen's own sum would depend on where the row lies in memory.
    const double own_square = std::reduce(row.data(), row.data() + row.size()) / row.size();
    row = factor * (row.array() - own_square);
    if (type == KernelType::polynomial) {
      const RowVector base = row.array() += 1;
      for (int power = 1; power < degree; ++power) {
        row.array() *= base.array();
      }
    }
  }
}

Kernel fit_kernel(const Matrix& squared, KernelType type, double width, int degree) {
  const RowVector means = squared.colwise().mean();
  const double variance = means.mean() / 2;
  if (width == 0) {
    width = type == KernelType::gaussian ? gaussian_width(squared) : std::sqrt(variance);
  }
  return {type, width > 0 ? width : 1, degree, means.array() - variance};
}

}  // namespace manifold
