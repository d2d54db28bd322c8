#include "core/api/series.h"

#include <cmath>
#include <utility>

#include "core/base/subset.h"
#include "core/linalg/pca.h"
#include "core/reduce/interpolator.h"

namespace manifold {
namespace {

// The distances between some rows, squared, with NaN for those that cannot be used.
Matrix squared_among(const Features& rows, const std::vector<Id>& some,
                     const DistanceOptions& distance) {
  const Features chosen = chosen_rows(rows, some);
  if (distance.metric == Metric::precomputed) {
    return chosen.read_all()(Eigen::seqN(0, size_of(some)), some).cwiseAbs2();
  }
  const GatheredSamples gathered = gather_samples(chosen, distance, {});
  const Matrix squared = gathered.samples.squared_distances(all_ids(gathered.samples.count()));
  return rows_of(Matrix(rows_of(squared, gathered.sample_of_row).transpose()),
                 gathered.sample_of_row);
}

// Whether rows that were neighbours are, as a rule, still nearer than other rows.
bool keeps_neighbors(const Matrix& earlier_coordinates, const Features& rows,
                     const DistanceOptions& distance) {
  constexpr Index trials = 256;
  // The mean share of the rows that are nearer than the former neighbour is 1/2 after a shuffle.
  constexpr double largest_share = 0.3;
  const std::vector<Id> some = spread_subset_of(finite_rows(Features(earlier_coordinates)), trials);
  const Index count = size_of(some);
  if (count < 3 ||
      (distance.metric != Metric::precomputed && finite_rows(chosen_rows(rows, some)).empty())) {
    return true;
  }
  Matrix before =
      Samples::from_points(rows_of(earlier_coordinates, some)).squared_distances(all_ids(count));
  before.diagonal().setConstant(INFINITY);
  Matrix after = squared_among(rows, some, distance);
  after.diagonal().setConstant(INFINITY);
  Index nearer = 0;
  for (Index row = 0; row < count; ++row) {
    Index neighbor = 0;
    before.row(row).minCoeff(&neighbor);
    nearer += (after.row(row).array() < after(row, neighbor)).count();
  }
  return static_cast<double>(nearer) <= largest_share * static_cast<double>(count * (count - 2));
}

// The mean distance to the nearest known row. Unlike the distance to the local fit, it also grows
// when the rows have slid along the manifold.
double mean_gap(const Placement& placement, const Matrix& known, const Matrix& fresh) {
  return (rows_of(known, placement.reduction.nearest) - fresh).rowwise().norm().mean();
}

// A shape in space may have travelled, so it is also tried with its centre where it was before.
Placement place_travelled(const Interpolator& interpolator, const Matrix& known,
                          const Matrix& fresh) {
  const Matrix moved = fresh.rowwise() + (mean_row(known) - mean_row(fresh));
  Placement in_place = interpolator.place(Features(fresh));
  Placement moved_back = interpolator.place(Features(moved));
  return mean_gap(moved_back, known, moved) < mean_gap(in_place, known, fresh)
             ? std::move(moved_back)
             : std::move(in_place);
}

Matrix match_by_features(const Features& earlier, const Matrix& earlier_coordinates,
                         const Features& rows, const DistanceOptions& distance) {
  // Plenty to turn even small components by.
  constexpr Index enough = 10000;
  const std::vector<Id> placed =
      spread_subset_of(finite_rows(Features(earlier_coordinates)), enough);
  const std::vector<Id> known_rows = ids_at(placed, finite_rows(chosen_rows(earlier, placed)));
  const std::vector<Id> fresh_rows = spread_subset_of(finite_rows(rows), enough);
  if (known_rows.empty() || fresh_rows.empty()) {
    return {};
  }
  const Features known = chosen_rows(earlier, known_rows);
  const Features fresh = chosen_rows(rows, fresh_rows);
  const Matrix coordinates = rows_of(earlier_coordinates, known_rows);
  const Interpolator interpolator(known, coordinates, distance);
  const Placement placement =
      rows.width() <= 3 && distance.metric == Metric::euclidean
          ? place_travelled(interpolator, known.read_all(), fresh.read_all())
          : interpolator.place(fresh);
  Matrix reference = Matrix::Constant(rows.rows(), coordinates.cols(), NAN);
  reference(fresh_rows, Eigen::seqN(0, coordinates.cols())) =
      placement.reduction.extend(coordinates);
  return reference;
}

}  // namespace

Matrix reference_from(const Features& earlier, const Matrix& earlier_coordinates,
                      const Features& rows, const DistanceOptions& distance) {
  const bool is_given = distance.metric == Metric::precomputed;
  if (earlier.rows() == rows.rows() && (!is_given || rows.width() == rows.rows()) &&
      keeps_neighbors(earlier_coordinates, rows, distance)) {
    return earlier_coordinates;
  }
  return is_given || earlier.width() != rows.width()
             ? Matrix()
             : match_by_features(earlier, earlier_coordinates, rows, distance);
}

}  // namespace manifold
