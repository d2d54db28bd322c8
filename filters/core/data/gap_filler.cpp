#include "core/data/gap_filler.h"

#include <Eigen/Cholesky>
#include <cmath>
#include <memory>

#include "core/base/subset.h"
#include "core/data/column_spreads.h"
#include "core/data/normalization.h"
#include "core/data/samples.h"
#include "core/linalg/pca.h"
#include "core/linalg/products.h"

namespace manifold {
namespace {

constexpr Index rows_per_task = 16;

std::vector<Id> gaps_of(const Eigen::Ref<const RowVector>& row) {
  std::vector<Id> gaps;
  for (Id column = 0; column < row.size(); ++column) {
    if (std::isnan(row[column])) {
      gaps.push_back(column);
    }
  }
  return gaps;
}

// Some rows that have a value and no infinite one.
Matrix rows_to_learn_from(const Features& fitted) {
  constexpr Index enough_rows = 3000;
  constexpr Index least_rows = 40;
  constexpr Index most_values = 20'000'000;
  const std::vector<Id> all = all_ids(fitted.rows());
  std::vector<Id> shown;
  std::set_difference(all.begin(), all.end(), fitted.hidden_rows().begin(),
                      fitted.hidden_rows().end(), std::back_inserter(shown));
  const std::vector<Id> some =
      spread_subset_of(shown, std::clamp(most_values / fitted.width(), least_rows, enough_rows));
  Matrix values(size_of(some), fitted.width());
  fitted.read_chosen(some, {0, values.rows(), 0, values.cols()}, values.data());
  std::vector<Id> usable;
  for (Id row = 0; row < values.rows(); ++row) {
    if (!values.row(row).array().isInf().any() && !values.row(row).array().isNaN().all()) {
      usable.push_back(row);
    }
  }
  return rows_of(values, usable);
}

Matrix rows_within(const Matrix& values, const ColumnSpreads& spreads) {
  std::vector<Id> within;
  for (Id row = 0; row < values.rows(); ++row) {
    const auto cells = values.row(row).array();
    if (!(cells < spreads.low.array() || cells > spreads.high.array()).any()) {
      within.push_back(row);
    }
  }
  return rows_of(values, within);
}

RowVector variance_shares(RowVector deviations, const DistanceOptions& distance) {
  if (distance.standardize && distance.scales.empty()) {
    deviations = deviations.cwiseSign();
  } else if (distance.standardize) {
    deviations.array() *=
        Eigen::Map<const RowVector>(distance.scales.data(), deviations.size()).array();
  }
  return deviations.stableNormalized().cwiseAbs2();
}

struct Guess {
  Id column;
  double value;
};

// `rows` with the guesses of each row in their place.
Features with_guesses(const Features& rows, std::vector<std::vector<Guess>> of_rows) {
  const auto guesses = std::make_shared<decltype(of_rows)>(std::move(of_rows));
  const auto read = [rows, guesses](const Window& window, double* out, Index stride) {
    for (Index row = window.first_row; row < window.first_row + window.rows; ++row, out += stride) {
      rows.read({row, 1, window.first_column, window.columns}, out);
      const std::vector<Guess>& own = (*guesses)[row];
      const auto is_before = [&](const Guess& guess) { return guess.column < window.first_column; };
      for (auto guess = std::partition_point(own.begin(), own.end(), is_before);
           guess != own.end() && guess->column < window.first_column + window.columns; ++guess) {
        out[guess->column - window.first_column] = guess->value;
      }
    }
  };
  Features view;
  view.add_block(rows.rows(), {{rows.width(), read, rows.round_off().maxCoeff()}});
  view.hide(rows.hidden_rows());
  return view;
}

}  // namespace

bool may_fill_gaps(const Features& rows, const DistanceOptions& distance) {
  // Two coordinates say nothing of the third.
  return rows.width() > 3 && distance.metric != Metric::precomputed &&
         size_of(finite_rows(rows)) + size_of(rows.hidden_rows()) < rows.rows();
}

Input without_gaps(Input input, const DistanceOptions& distance, const Progress& progress) {
  if (may_fill_gaps(input.features, distance)) {
    const Index complete = size_of(finite_rows(input.features));
    input.features =
        GapFiller(input.features, distance, progress.part(0, 0)).filled(input.features);
    input.filled_rows = size_of(finite_rows(input.features)) - complete;
  }
  return input;
}

GapFiller::GapFiller(const Features& fitted, const DistanceOptions& distance,
                     const Progress& progress) {
  constexpr int most_rounds = 30;
  // In standard deviations.
  constexpr double settled = 2e-3;
  Matrix values = rows_to_learn_from(fitted);
  const ColumnSpreads spreads =
      measure_columns(Features(values), all_ids(values.rows()), FillValues::ignored);
  values = rows_within(values, spreads);
  if (values.rows() < 2) {
    return;
  }
  mean_ = spreads.mean;
  deviation_ = spreads.deviation;
  shares_ = variance_shares(deviation_, distance);
  std::vector<std::vector<Id>> gaps(values.rows());
  RowVector known = RowVector::Constant(values.cols(), static_cast<double>(values.rows()));
  for (Index row = 0; row < values.rows(); ++row) {
    gaps[row] = gaps_of(values.row(row));
    known(gaps[row]).array() -= 1;
    values.row(row) = standardised(values.row(row));
  }
  for (Id column = 0; column < known.size(); ++column) {
    if (known[column] == 0) {
      empty_columns_.push_back(column);
    }
  }

  const double gap_count = std::max(1.0, static_cast<double>(values.size()) - known.sum());
  double change = INFINITY;
  for (int round = 0; round < most_rounds && change > settled; ++round) {
    progress.report("Filling gaps", static_cast<double>(round) / most_rounds);
    learn_axes(values);
    const auto refill = [&](Index begin, Index end) {
      double squares = 0;
      for (Index row = begin; row < end; ++row) {
        const RowVector before = values(row, gaps[row]);
        fill(values.row(row), gaps[row]);
        squares += (values(row, gaps[row]) - before).squaredNorm();
      }
      return squares;
    };
    change = std::sqrt(parallel_sum(values.rows(), rows_per_task, 0.0, refill) / gap_count);
  }
}

// Gaps, and features that do not vary, become 0.
RowVector GapFiller::standardised(const RowVector& row) const {
  const RowVector scores = (row - mean_).cwiseQuotient(deviation_);
  return scores.array().isFinite().select(scores, 0);
}

void GapFiller::learn_axes(const Matrix& values) {
  // Keeps the fit of a row well posed.
  constexpr double least_noise = 1e-8;
  const auto count = static_cast<double>(values.rows());
  const Index rank = std::min(values.rows() / 2, values.cols());
  const Matrix scores = Samples::from_points(values)
                            .compact(all_ids(values.rows()))
                            .leading_axes(std::clamp<Index>(rank - 1, 1, working_axes));
  const RowVector variances = scores.colwise().squaredNorm() / count;
  offset_ = mean_row(values);
  noise_ = std::max(least_noise, (std::pow(rms_radius(values), 2) - variances.sum()) /
                                     static_cast<double>(values.cols() - scores.cols()));
  const RowVector factors =
      (variances.array() - noise_).max(0).sqrt() / (count * variances.array().max(least_noise));
  loadings_ =
      row_products(Matrix(values.transpose()), Matrix(scores.transpose())) * factors.asDiagonal();
  products_ = gram_of(Matrix(loadings_.transpose()));
}

double GapFiller::fill(Eigen::Ref<RowVector> row, const std::vector<Id>& gaps) const {
  if (gaps.empty()) {
    return 0;
  }
  row(gaps) = offset_(gaps);
  const Eigen::MatrixXd hidden = loadings_(gaps, Eigen::indexing::all);
  Eigen::MatrixXd precision = products_ - hidden.transpose() * hidden;
  precision.diagonal().array() += noise_;
  const Eigen::LDLT<Eigen::MatrixXd> factors(precision);
  row(gaps) += (hidden * factors.solve(((row - offset_) * loadings_).transpose())).transpose();
  const RowVector shares = shares_(gaps);
  return noise_ *
         (factors.solve(hidden.transpose() * shares.asDiagonal() * hidden).trace() + shares.sum());
}

Features GapFiller::filled(const Features& rows, Rows kind) const {
  // The share of the variance that may stay unexplained. Beyond it, the guesses would decide the
  // row's place.
  constexpr double most_doubt = 0.25;
  std::vector<std::vector<Guess>> guesses(rows.rows());
  const auto guess = [&](Index index) {
    RowVector row(rows.width());
    rows.read({index, 1, 0, row.size()}, row.data());
    row(empty_columns_).setConstant(NAN);
    const std::vector<Id> gaps = gaps_of(row);
    if (gaps.empty() || size_of(gaps) == row.size() || row.array().isInf().any()) {
      return;
    }
    row = standardised(row);
    if (fill(row, gaps) < most_doubt || kind == Rows::placed) {
      for (const Id column : gaps) {
        guesses[index].push_back({column, mean_[column] + deviation_[column] * row[column]});
      }
    }
  };
  parallel_each(loadings_.size() > 0 ? rows.rows() : 0, guess, rows_per_task);
  return with_guesses(rows, std::move(guesses));
}

}  // namespace manifold
