#include "core/reduce/interpolator.h"

#include <cmath>
#include <utility>

#include "core/base/subset.h"
#include "core/linalg/pca.h"
#include "core/reduce/neighborhoods.h"

namespace manifold {
namespace {

// Enough fitted samples to estimate a median or a high quantile from.
constexpr Index trial_count = 200;
constexpr Index largest_stride = 16;

// Three columns take the fastest search and fit.
Matrix at_least_spatial(Matrix points) {
  return points.cols() < 3 ? leading_columns(points, 3) : std::move(points);
}

// A stencil for each point, whose slopes are the weights of its anchors.
Reduction unplaced(Index count, Index anchors) {
  Reduction reduction = Reduction::to_nearest(std::vector<Id>(count, no_id));
  reduction.followers.items = all_ids(count);
  reduction.anchors.items.resize(count * (anchors - 1));
  for (Index point = 1; point <= count; ++point) {
    reduction.followers.starts.push_back(point);
    reduction.anchors.starts.push_back(point * (anchors - 1));
  }
  reduction.offsets.setOnes(count, 1);
  reduction.slopes.setZero(size_of(reduction.anchors.items), 1);
  return reduction;
}

// Some stretches of the columns of some rows, which stand for all.
Matrix sampled_values(const Features& values, const std::vector<Id>& rows) {
  constexpr Index stretches = 16;
  constexpr Index length = 32;
  const bool is_narrow = values.width() <= stretches * length;
  const Index width = is_narrow ? values.width() : length;
  Matrix sampled(size_of(rows), is_narrow ? width : stretches * length);
  Matrix part(sampled.rows(), width);
  for (Index stretch = 0; stretch < sampled.cols() / width; ++stretch) {
    values.read_chosen(rows, {0, part.rows(), stretch * values.width() / stretches, width},
                       part.data());
    sampled.middleCols(stretch * width, width) = part;
  }
  return sampled;
}

}  // namespace

Interpolator::Interpolator(const Features& fitted, const Matrix& coordinates,
                           const DistanceOptions& distance, const Progress& progress) {
  GatheredSamples gathered = gather_samples(fitted, distance, progress);
  normalization_ = std::move(gathered.normalization);
  samples_ = std::move(gathered.samples);
  row_of_sample_ = first_rows(gathered.sample_of_row, samples_.count());
  coordinates_ = rows_of(coordinates, row_of_sample_) / normalization_.unit;
  const std::vector<Id> trials = spread_subset(samples_.count(), trial_count);
  if (samples_.has_points()) {
    if (samples_.points().cols() < 3) {
      samples_ = Samples::from_points(at_least_spatial(samples_.points()));
    }
    search_ = NeighborSearch::over(samples_.points());
    stride_ = choose_stride(trials);
  } else {
    distances_.emplace(fitted, normalization_, row_of_sample_);
  }
  scatter_ = own_scatter(trials);
}

Index Interpolator::candidates(Index stride) const {
  return std::min(samples_.count(), 1 + std::max(smoothing_.count, (anchor_count - 1) * stride));
}

// Where samples come as near twins or along scan lines, the nearest few do not surround a query,
// and every second, fourth or further one serves better. Points on chords between samples, whose
// coordinates are about known, show which.
Index Interpolator::choose_stride(const std::vector<Id>& trials) const {
  // An irrational share of the chord meets no sample of a grid.
  constexpr double along = 0.381966;
  // An error of this share of the way to the base needs no cure; any cure must halve it.
  constexpr double small_error = 0.05;
  // Chords along a scan line show nothing, and may be more than half of all.
  constexpr double most_chords = 0.75;
  // Anchors that span more of the data than this are not local.
  constexpr Index parts = 6;
  Index widest = largest_stride;
  while (widest > 1 && parts * candidates(widest) > samples_.count()) {
    widest /= 2;
  }
  const Index count = candidates(widest);
  const Neighbors around = search_->nearest(rows_of(samples_.points(), trials), count, {});
  std::vector<Id> partners;
  for (Index trial = 0; trial < size_of(trials); ++trial) {
    partners.push_back(around.ids(trial, static_cast<Index>(scramble(trial) * count)));
  }
  const auto on_chords = [&](const Matrix& values) {
    return Matrix((1 - along) * rows_of(values, trials) + along * rows_of(values, partners));
  };
  const Matrix queries = on_chords(samples_.points());
  const Matrix truth = on_chords(coordinates_);
  const Neighbors near = search_->nearest(queries, count, {});
  const auto error_at = [&](Index stride) {
    return sampled_quantile(queries.rows(), most_chords, [&](Id query) {
      const LocalFit fit =
          fit_locally(samples_, coordinates_, &queries(query, 0), near, query, {0, stride});
      const Matrix places = rows_of(coordinates_, fit.anchors);
      const Matrix changes = places.bottomRows(anchor_count - 1).rowwise() - places.row(0);
      const double error =
          (places.row(0) + fit.weights.transpose().lazyProduct(changes) - truth.row(query)).norm();
      return near.distances(query, 0) > 0 && error > 0 ? error / near.distances(query, 0) : 0;
    });
  };
  std::vector<double> errors{error_at(1)};
  for (Index stride = 2; stride <= widest && errors.back() > small_error; stride *= 2) {
    errors.push_back(error_at(stride));
  }
  const auto least = std::min_element(errors.begin(), errors.end());
  // One step more also serves the queries that lie less well than these.
  const Index stride = std::min(widest, Index{2} << (least - errors.begin()));
  return *least < errors.front() / 2 ? stride : 1;
}

// Each of the fitted samples `trials` is its own nearest.
Neighbors Interpolator::around(const std::vector<Id>& trials, Index count) const {
  return search_ ? search_->nearest(rows_of(samples_.points(), trials), count, {})
                 : nearest_in_rows(samples_.squared_distances(trials), count);
}

SmoothStencil Interpolator::stencil(const Neighbors& near, Index query, Index first,
                                    Index count) const {
  SmoothStencil found(samples_, near, query, first, count);
  found.leave_out([&, base = found.anchors()[0]](Id anchor) {
    return is_other_layer(coordinates_, base, anchor, std::pow(samples_.distance(base, anchor), 2));
  });
  return found;
}

// The stencil that predicts a fitted sample from the others. On a grid of parameters, neighbours on
// the sample's own grid line are left out, because a new sample would have none.
SmoothStencil Interpolator::held_out_stencil(const Neighbors& near, Index trial,
                                             Index count) const {
  constexpr double in_line = 0.97;
  constexpr Index least_in_line = 4;
  SmoothStencil found = stencil(near, trial, 1, count);
  const std::vector<Id>& anchors = found.anchors();
  const auto is_in_line = [&](Id anchor) {
    return std::abs(samples_.cosine_at(near.ids(trial, 0), anchors[0], anchor)) > in_line;
  };
  if (std::all_of(anchors.begin(), anchors.begin() + least_in_line, is_in_line) &&
      2 * std::count_if(anchors.begin(), anchors.end(), is_in_line) <
          size_of(anchors) + least_in_line) {
    found.leave_out(is_in_line);
  }
  return found;
}

bool Interpolator::smooth_for(const Features& values, FittedRows fitted_rows) {
  constexpr std::array<Index, 4> counts{12, 32, 64, 160};
  const Eigen::Array<double, 1, 6> noises(1e-8, 3e-7, 1e-5, 3e-4, 3e-3, 3e-2);
  // More neighbours take longer, so they must gain this share of the squared error, and this share
  // of the values' own variance.
  constexpr double least_gain = 0.01;
  constexpr double negligible = 1e-7;
  // Values that the others predict to this share of their variance are taken for free of noise.
  constexpr double noiseless = 1e-4;
  constexpr Index trials_per_task = 8;
  // The largest count is slow, so it is tried only for at most this many rows with little noise.
  constexpr Index few_samples = 2000;
  // Fewer neighbours would not surround a query.
  const Index least_count = (anchor_count - 2) * stride_;
  if (least_count > counts[2] || samples_.count() <= counts[0] + 1) {
    return false;
  }
  const std::vector<Id> trials = spread_subset(samples_.count(), trial_count);
  const Neighbors near = around(trials, std::min(samples_.count(), counts.back() + 2));
  const Matrix own = sampled_values(values, ids_at(row_of_sample_, trials));
  const double spread = centred(own).squaredNorm();
  double least = INFINITY;
  for (const Index count : counts) {
    if (count < least_count || (count == counts.back() &&
                                (samples_.count() > few_samples || smoothing_.noise > noises[2]))) {
      continue;
    }
    const auto squares_of = [&](Index begin, Index end) {
      Eigen::Array<double, 1, 6> squares = 0 * noises;
      for (Index trial = begin; trial < end; ++trial) {
        const SmoothStencil others = held_out_stencil(near, trial, count);
        const Matrix changes =
            sampled_values(values, ids_at(row_of_sample_, others.anchors())).rowwise() -
            own.row(trial);
        squares += noises.unaryExpr([&](double noise) {
          return (others.weights(noise).transpose() * changes).squaredNorm();
        });
      }
      return squares;
    };
    Index best = 0;
    const double squares =
        parallel_sum(size_of(trials), trials_per_task, (0 * noises).eval(), squares_of)
            .minCoeff(&best);
    if (!(squares < (1 - least_gain) * least - negligible * spread)) {
      break;
    }
    least = squares;
    smoothing_ = {std::min(count, samples_.count()), noises[best]};
  }
  is_exact_ = fitted_rows == FittedRows::exact || !(least > noiseless * spread);
  return !is_exact_;
}

// How far nearly all fitted samples lie from the fit of the others.
double Interpolator::own_scatter(const std::vector<Id>& trials) const {
  constexpr double nearly_all = 0.95;
  if (samples_.count() <= stride_) {
    return 0;
  }
  const Index count = std::min(samples_.count(), stride_ + candidates(stride_));
  const Neighbors near = around(trials, count);
  return sampled_quantile(size_of(trials), nearly_all, [&](Id trial) {
    const double* point = search_ ? &samples_.points()(trials[trial], 0) : nullptr;
    return fit_locally(samples_, coordinates_, point, near, trial, {stride_, stride_}).distance;
  });
}

Placement Interpolator::place(const Features& rows, const Progress& progress) const {
  const Index count = rows.rows();
  Placement placement{unplaced(count, std::max<Index>(anchor_count, smoothing_.count)),
                      {Vector::Constant(count, NAN), std::vector<std::uint8_t>(count, 1)}};
  if (search_) {
    place_points(rows, progress, placement);
    return placement;
  }
  distances_->visit(rows, progress, [&](Span<const Id> block, const Matrix& squared) {
    const Neighbors near = nearest_in_rows(squared, candidates(1));
    for (Index query = 0; query < block.size(); ++query) {
      record(nullptr, near, query, block[query], placement);
    }
  });
  return placement;
}

void Interpolator::place_points(const Features& rows, const Progress& progress,
                                Placement& placement) const {
  const NormalizedRows usable(rows, normalization_, finite_rows(rows));
  if (usable.rows().empty()) {
    return;
  }
  Matrix points = at_least_spatial(usable.read_all());
  draw_in(points);
  visit_neighborhoods(*search_, samples_.points(), points, candidates(stride_), progress,
                      [&](Id query, const Neighbors& near, Index row) {
                        record(&points(query, 0), near, row, usable.rows()[query], placement);
                      });
}

void Interpolator::record(const double* point, const Neighbors& near, Index query, Id row,
                          Placement& placement) const {
  const LocalFit fit = fit_locally(samples_, coordinates_, point, near, query, {0, stride_});
  Reduction& reduction = placement.reduction;
  const auto follow = [&](const Id* anchors, const auto& weights) {
    reduction.nearest[row] = row_of_sample_[anchors[0]];
    for (Index other = 0, item = reduction.anchors.starts[row]; other < weights.size(); ++other) {
      reduction.anchors.items[item + other] = row_of_sample_[anchors[other + 1]];
      reduction.slopes(item + other, 0) = static_cast<float>(weights[other]);
    }
  };
  if (smoothing_.count == 0 || (is_exact_ && near.distances(query, 0) == 0)) {
    follow(fit.anchors.data(), fit.weights);
  } else {
    const SmoothStencil smooth = stencil(near, query, 0, smoothing_.count);
    const Vector weights = smooth.weights(smoothing_.noise);
    follow(smooth.anchors().data(), weights.tail(weights.size() - 1));
  }
  // Twice the scatter is four standard deviations of noise; without noise, the spacing decides.
  const double tolerance = std::max(2 * scatter_, fit.radius / 2);
  placement.remoteness.distances[row] = normalization_.unit * fit.distance;
  placement.remoteness.is_off[row] = static_cast<std::uint8_t>(fit.distance > tolerance);
}

}  // namespace manifold
