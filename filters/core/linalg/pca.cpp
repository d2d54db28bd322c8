#include "core/linalg/pca.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>
#include <cmath>
#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/linalg/products.h"

namespace manifold {
namespace {

Index rows_per_task(const Matrix& points) {
  // Fewer rows would not repay a sum of their own.
  constexpr Index least = 64;
  return least + values_per_task / (1 + points.cols());
}

Spectrum full_spectrum(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse().transpose()};
}

Matrix orthonormal_rows(const Matrix& rows) {
  const Eigen::HouseholderQR<Eigen::MatrixXd> factors(rows.transpose());
  const Eigen::MatrixXd columns =
      factors.householderQ() * Eigen::MatrixXd::Identity(rows.cols(), rows.rows());
  return columns.transpose();
}

// Subspace iteration from a fixed random start (Halko, Martinsson and Tropp, 2011).
Spectrum approximate_spectrum(const Matrix& symmetric, Index count) {
  constexpr int rounds = 4;
  Matrix basis = Matrix::NullaryExpr(count, symmetric.cols(), [&](Index row, Index column) {
    return scramble(row * symmetric.cols() + column) - 0.5;
  });
  for (int round = 0; round < rounds; ++round) {
    basis = orthonormal_rows(row_products(symmetric, basis).transpose());
  }
  Spectrum spectrum =
      full_spectrum(row_products(basis, row_products(symmetric, basis).transpose()));
  spectrum.vectors = row_products(spectrum.vectors, basis.transpose());
  return spectrum;
}

// The sum over the points of the outer products of their offsets from `mean`.
Matrix scatter_of(const Matrix& points, const RowVector& mean) {
  const Index width = points.cols();
  Matrix scatter = Matrix::Zero(width, width);
  with_fixed_width(width, [&](auto fixed) {
    if constexpr (fixed == Eigen::Dynamic) {
      // Few enough to stay in cache, and no power of two, whose strides collide there.
      constexpr Index rows_per_tile = 248;
      // Each task has a scatter of its own, so they are few.
      constexpr Index tasks = 8;
      const auto sum_of = [&](Index begin, Index end) {
        Matrix sum = Matrix::Zero(width, width);
        Matrix tile;
        for (Index row = begin; row < end; row += rows_per_tile) {
          tile = (points.middleRows(row, std::min(rows_per_tile, end - row)).rowwise() - mean)
                     .transpose();
          add_gram(tile, sum);
        }
        return sum;
      };
      const Index block = std::max({rows_per_tile, width, (points.rows() + tasks - 1) / tasks});
      scatter = parallel_sum(points.rows(), block, std::move(scatter), sum_of);
    } else {
      using Square = Eigen::Matrix<double, fixed, fixed>;
      const auto sum_of = [&](Index begin, Index end) {
        Square sum = Square::Zero();
        for (Index row = begin; row < end; ++row) {
          const Row<fixed> offset = row_at<fixed>(points, row) - Row<fixed>(mean);
          sum.noalias() += offset.transpose() * offset;
        }
        return sum;
      };
      scatter = parallel_sum(points.rows(), rows_per_task(points), Square(scatter), sum_of);
    }
  });
  return scatter.selfadjointView<Eigen::Lower>();
}

}  // namespace

// Summing offsets from the first row keeps a huge constant column exact.
RowVector mean_row(const Matrix& points) {
  const auto sum_of = [&](Index begin, Index end) {
    RowVector part;
    with_fixed_width(points.cols(), [&](auto width) {
      Row<width> sum = Row<width>::Zero(points.cols());
      for (Index row = begin; row < end; ++row) {
        sum += row_at<width>(points, row) - row_at<width>(points, 0);
      }
      part = sum;
    });
    return part;
  };
  const RowVector sum = parallel_sum(points.rows(), rows_per_task(points),
                                     RowVector::Zero(points.cols()).eval(), sum_of);
  return points.row(0) + sum / points.rows();
}

Spectrum leading_spectrum(const Matrix& symmetric, Index limit) {
  // Extra vectors speed up the convergence of the wanted ones.
  constexpr Index spare = 16;
  constexpr Index exact_size = 200;
  limit = std::min(limit, symmetric.rows());
  const Spectrum spectrum = symmetric.rows() <= std::max(exact_size, 2 * limit)
                                ? full_spectrum(symmetric)
                                : approximate_spectrum(symmetric, limit + spare);
  return {spectrum.values.head(limit), spectrum.vectors.topRows(limit)};
}

Matrix PrincipalAxes::project(const Matrix& points) const {
  const PackedRows<double> packed(axes);
  Matrix coordinates(points.rows(), axes.rows());
  parallel_blocks(points.rows(), 1 + values_per_task / points.cols(), [&](Index begin, Index end) {
    Matrix part;
    packed.multiply(Matrix(points.middleRows(begin, end - begin).rowwise() - mean), axes.rows(),
                    part);
    coordinates.middleRows(begin, end - begin) = part.leftCols(axes.rows());
  });
  return coordinates;
}

PrincipalAxes principal_axes(const Matrix& points, Index limit) {
  // Wide points are only ever reduced to a working space, for which a subset's axes serve.
  constexpr Index wide = 64;
  constexpr Index enough_rows = 8192;
  const RowVector mean = mean_row(points);
  const Index rows = points.cols() > wide ? std::min(points.rows(), enough_rows) : points.rows();
  const Matrix scatter = rows < points.rows()
                             ? scatter_of(rows_of(points, spread_subset(points.rows(), rows)), mean)
                             : scatter_of(points, mean);
  const Spectrum spectrum = leading_spectrum(scatter / rows, limit);
  return {mean, spectrum.vectors, spectrum.values.cwiseMax(0)};
}

Eigen::Array<bool, Eigen::Dynamic, 1> holds_variance(const Vector& variances, double share) {
  return variances.array() > share * variances[0];
}

Matrix nearest_rotation(const Matrix& overlap, Mirroring mirroring) {
  if (!overlap.allFinite()) {
    return Matrix::Identity(overlap.rows(), overlap.cols());
  }
  const Eigen::JacobiSVD<Eigen::MatrixXd> factors(overlap,
                                                  Eigen::ComputeThinU | Eigen::ComputeThinV);
  Eigen::MatrixXd left = factors.matrixU();
  if (mirroring == Mirroring::forbidden &&
      left.determinant() * factors.matrixV().determinant() < 0) {
    left.rightCols(1) *= -1;
  }
  return left * factors.matrixV().transpose();
}

Matrix centred(Matrix points) {
  const RowVector mean = mean_row(points);
  with_fixed_width(points.cols(), [&](auto width) {
    const auto shift = [&](Index row) {
      row_at<width>(points, row) -= mean.head<width>(mean.size());
    };
    parallel_each(points.rows(), shift, rows_per_task(points));
  });
  return points;
}

void centre_doubly(Matrix& values, const RowVector& column_means) {
  values.rowwise() -= column_means;
  values.colwise() -= Vector(values.rowwise().mean());
}

double rms_radius(const Matrix& points) {
  const RowVector mean = mean_row(points);
  double squares = 0;
  with_fixed_width(points.cols(), [&](auto width) {
    squares = parallel_sum(points.rows(), rows_per_task(points), 0.0, [&](Index begin, Index end) {
      double sum = 0;
      for (Index row = begin; row < end; ++row) {
        sum += (row_at<width>(points, row) - mean.head<width>(mean.size())).squaredNorm();
      }
      return sum;
    });
  });
  return std::sqrt(squares / static_cast<double>(points.rows()));
}

}  // namespace manifold
