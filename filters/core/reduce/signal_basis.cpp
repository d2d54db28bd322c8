#include "core/reduce/signal_basis.h"

#include <Eigen/Cholesky>
#include <cmath>
#include <unsupported/Eigen/FFT>

#include "core/base/memory.h"
#include "core/base/subset.h"
#include "core/data/gather.h"
#include "core/geometry/signal.h"
#include "core/linalg/pca.h"
#include "core/linalg/products.h"

namespace manifold {
namespace {

// Patterns that are learned from noisy rows keep some of that noise, at all frequencies along the
// columns. Neighbouring pixels or channels are alike, so their signal is at few frequencies, and
// a Wiener filter tells the two apart. The patterns have scores of unit variance, and `noise` is
// the variance that each of their values has of it.
void filter_along_columns(Matrix& patterns, double noise) {
  // Chance raises the noise of a frequency by less than this.
  constexpr double margin = 1.5;
  const Index width = patterns.rows();
  const auto padded = static_cast<Index>(std::exp2(std::ceil(std::log2(width))));
  Eigen::FFT<double> transform;
  transform.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  Vector values = Vector::Zero(padded);
  Eigen::VectorXcd waves;
  const auto analyse = [&](Index pattern) {
    values.setZero();
    values.head(width) = patterns.col(pattern);
    transform.fwd(waves, values);
  };
  Eigen::ArrayXd power = Eigen::ArrayXd::Zero(padded / 2 + 1);
  for (Index pattern = 0; pattern < patterns.cols(); ++pattern) {
    analyse(pattern);
    power += waves.array().abs2();
  }
  const double floor = margin * noise * static_cast<double>(patterns.size());
  const Eigen::ArrayXd gains = (power > floor).select(1 - floor / power, 0);
  for (Index pattern = 0; pattern < patterns.cols(); ++pattern) {
    analyse(pattern);
    waves.array() *= gains;
    transform.inv(values, waves);
    patterns.col(pattern) = values.head(width);
  }
}

}  // namespace

Matrix SignalBasis::features_of(const Matrix& some_scores) const {
  Matrix values = row_products(some_scores, patterns);
  values.rowwise() += mean;
  return values;
}

std::optional<SignalBasis> signal_basis(const Features& features, DistanceOptions distance,
                                        const Progress& progress) {
  constexpr Index most_axes = 128;
  constexpr double surplus = 1.25;
  constexpr Index enough_rows = 8000;
  constexpr Index columns_per_task = 128;
  // The cosine metric would lose the rows' magnitudes, which must be rebuilt too.
  distance.metric = Metric::euclidean;
  const GatheredSamples gathered = gather_samples(features, distance, progress);
  const std::optional<Samples> signal =
      without_noise_axes(gathered.samples, features.width(), {0, most_axes, surplus});
  if (!signal) {
    return {};
  }
  const Index axes = signal->points().cols();
  require_memory(sizeof(double) * static_cast<double>(axes * features.width()),
                 "Taking the noise out of the model", "Fit it on fewer features.");
  const std::vector<Id> samples = spread_subset(signal->count(), enough_rows);
  const std::vector<Id> rows = ids_at(first_rows(gathered.sample_of_row, signal->count()), samples);
  const RowVector centre = mean_row(rows_of(signal->points(), samples));
  SignalBasis basis{rows_of(signal->points(), gathered.sample_of_row).rowwise() - centre,
                    Matrix(features.width(), axes), RowVector(features.width())};
  const auto count = static_cast<double>(rows.size());
  const Matrix scores = rows_of(basis.scores, rows).transpose();
  const Vector spreads = scores.rowwise().norm() / std::sqrt(count);
  RowVector variances(features.width());
  const Matrix regression = gram_of(scores).ldlt().solve(scores);
  parallel_blocks(features.width(), columns_per_task, [&](Index begin, Index end) {
    Matrix tile(size_of(rows), end - begin);
    features.read_chosen(rows, {0, tile.rows(), begin, tile.cols()}, tile.data());
    basis.mean.segment(begin, tile.cols()) = mean_row(tile);
    variances.segment(begin, tile.cols()) = centred(tile).colwise().squaredNorm() / count;
    basis.patterns.middleRows(begin, tile.cols()) =
        row_products(Matrix(centred(tile).transpose()), regression);
  });
  // The filter assumes equal noise in all columns, which scaled features need not have.
  if (!distance.standardize) {
    basis.patterns *= spreads.asDiagonal();
    const double noise =
        (variances.sum() - basis.patterns.squaredNorm()) / static_cast<double>(features.width());
    filter_along_columns(basis.patterns, noise / count);
    basis.patterns *= spreads.cwiseInverse().asDiagonal();
  }
  return basis;
}

}  // namespace manifold
