#include "core/geometry/local_spectrum.h"

#include <Eigen/Cholesky>
#include <cmath>

#include "core/linalg/products.h"

namespace manifold {
namespace {

Index quadratic_terms(Index axes) { return (axes + 1) * (axes + 2) / 2; }

// Row j has the share of each axis's variance that a quadratic in the first j axes leaves. `axes`
// has one in each row, of length 1.
Matrix unexplained_shares(const Matrix& axes, Index most) {
  // Terms that repeat others, as on a sphere or a grid, must not break the factorisation.
  constexpr double ridge = 1e-9;
  const Index count = axes.cols();
  Matrix terms(quadratic_terms(most), count);
  terms.row(0).setOnes();
  for (Index axis = 0, term = 1; axis < most; ++axis) {
    terms.row(term++) = axes.row(axis);
    for (Index other = 0; other <= axis; ++other) {
      terms.row(term++) = axes.row(axis).cwiseProduct(axes.row(other));
    }
  }
  for (auto term : terms.rowwise()) {
    term.normalize();
  }
  Eigen::MatrixXd gram = gram_of(terms);
  gram.diagonal().array() += ridge;
  // The terms are nested, so one factorisation gives all the fits.
  const Eigen::MatrixXd parts =
      gram.llt().matrixL().solve(Eigen::MatrixXd(row_products(terms, axes)));
  Matrix shares(most + 1, axes.rows());
  for (Index used = 0; used <= most; ++used) {
    const Index fitted = quadratic_terms(used);
    shares.row(used) = (1 - parts.topRows(fitted).colwise().squaredNorm().array()).max(ridge) *
                       static_cast<double>(count - 1) / static_cast<double>(count - fitted);
  }
  return shares;
}

}  // namespace

// The mean unevenness of d equal axes, with m degrees of freedom, is (m + 1 + d) / (m d + 2).
double even_axes(double unevenness, Index count) {
  // The least that so many samples can have is 1 / m.
  constexpr double nearly_even = 0.1;
  const auto freedom = static_cast<double>(count - 1);
  return (freedom + 1 - 2 * unevenness) / std::max(nearly_even, freedom * unevenness - 1);
}

LocalSpectrum local_spectrum(const Samples& neighborhood, Index most) {
  // The axes beyond the last candidate, one of which holds the largest variance that is left.
  constexpr Index spare_axes = 8;
  // A quadratic in more axes costs more than the rest of an embedding.
  constexpr Index most_bent_axes = 32;
  const Index count = neighborhood.count();
  Matrix axes = neighborhood.leading_axes(most + spare_axes).transpose();
  const RowVector variances = axes.rowwise().squaredNorm().transpose() / count;
  axes.rowwise().normalize();
  Index bent = std::min({most, most_bent_axes, axes.rows() - 1});
  while (3 * quadratic_terms(bent) > 2 * count) {
    --bent;
  }
  const Matrix left = unexplained_shares(axes, bent) * variances.asDiagonal();

  // Entries beyond the neighbourhood's last axis stay at 1, which means no further drop.
  LocalSpectrum spectrum{Vector::Ones(most), Vector::Ones(most), Vector::Ones(most)};
  const double total = neighborhood.variance();
  const Index width = neighborhood.has_points() ? neighborhood.points().cols() : count;
  for (Index used = 1; used <= std::min(most, axes.rows()); ++used) {
    const auto first = variances.head(used);
    spectrum.even_axes[used - 1] = even_axes(first.squaredNorm() / std::pow(first.sum(), 2), count);
    if (used == axes.rows()) {
      spectrum.drops[used - 1] = 0;
      break;
    }
    const double next =
        used <= bent ? left.row(used).tail(axes.rows() - used).maxCoeff() : variances[used];
    spectrum.drops[used - 1] =
        next / (used <= bent ? left(used - 1, used - 1) : variances[used - 1]);
    // The edge of Marchenko and Pastur's law.
    const double noise = std::pow(1 / std::sqrt(count - 1 - used) + 1 / std::sqrt(width - used), 2);
    spectrum.roughness[used - 1] = next / (noise * std::max(next, total - first.sum()));
  }
  return spectrum;
}

}  // namespace manifold
