#include "core/data/gather.h"

#include <string>
#include <utility>

#include "core/base/memory.h"
#include "core/base/subset.h"
#include "core/data/distance_matrix.h"
#include "core/data/spatial_order.h"

namespace manifold {
namespace {

// Every stage is quicker on distances than on many coordinates. They serve where they take at most
// twice the room.
bool prefers_distances(Index rows, Index width) {
  constexpr Index few_columns = 32;
  return width > few_columns && rows < 2 * width;
}

void require_rows(const std::vector<Id>& usable) {
  if (usable.empty()) {
    throw InputError(
        "No sample can be used: each has a missing or infinite feature or, under the cosine "
        "metric, only zeros. Leave out the features that have no values.");
  }
}

Matrix reordered(Matrix points, const std::vector<Id>& order) {
  // Wide rows are swapped in place, as a second copy would be large.
  constexpr Index wide = 32;
  if (points.cols() < wide) {
    return rows_of(points, order);
  }
  points = Eigen::PermutationMatrix<Eigen::Dynamic>(
               Eigen::Map<const Eigen::VectorXi>(order.data(), points.rows()))
               .transpose() *
           points;
  return points;
}

void keep_distinct_points(const NormalizedRows& rows, GatheredSamples& result) {
  Matrix points = rows.read_all();
  if (!(points.cwiseAbs().maxCoeff() < largest_value)) {
    throw InputError(
        "Some features are over 1e100 times the typical ones. Replace fill values with NaN.");
  }
  const std::vector<Id> order = spatial_order(points);
  Matrix sorted = reordered(std::move(points), order);
  Id count = 0;
  for (Index place = 0; place < sorted.rows(); ++place) {
    if (place == 0 || sorted.row(place) != sorted.row(count - 1)) {
      if (count != place) {
        sorted.row(count) = sorted.row(place);
      }
      ++count;
    }
    result.sample_of_row[rows.rows()[order[place]]] = count - 1;
  }
  sorted.conservativeResize(count, Eigen::NoChange);
  result.samples = Samples::from_points(std::move(sorted));
}

void keep_distinct_distances(Matrix distances, const std::vector<Id>& rows,
                             GatheredSamples& result) {
  std::vector<Id> distinct;
  for (Id row = 0; row < distances.rows(); ++row) {
    const auto twin = std::find_if(distinct.begin(), distinct.end(),
                                   [&](Id earlier) { return distances(row, earlier) == 0; });
    result.sample_of_row[rows[row]] = static_cast<Id>(twin - distinct.begin());
    if (twin == distinct.end()) {
      distinct.push_back(row);
    }
  }
  result.samples = Samples::from_distances(std::move(distances));
  if (distinct.size() < rows.size()) {
    result.samples = result.samples.subset(distinct);
  }
}

}  // namespace

double embedding_bytes(Index rows, Index width) {
  // The graph and the frames, and two copies of the coordinates or the distances.
  constexpr double bytes_per_row = 700;
  constexpr double bytes_per_value = 2 * sizeof(double);
  const auto values = static_cast<double>(prefers_distances(rows, width) ? rows : width);
  return static_cast<double>(rows) * (bytes_per_row + bytes_per_value * values);
}

void require_workable_size(const Features& features) {
  const std::string what = "Embedding " + std::to_string(features.rows()) + " samples of " +
                           std::to_string(features.width()) + " features";
  const std::string advice = "Use fewer samples or features, or split the data over MPI ranks.";
  if (features.width() == 0) {
    throw InputError("There is no numeric feature to embed.");
  }
  require_memory(embedding_bytes(features.rows(), features.width()), what, advice);
  if (features.rows() > row_limit) {
    throw InputError(what + " is past the limit of " + std::to_string(row_limit) + " samples. " +
                     advice);
  }
}

GatheredSamples gather_samples(const Features& features, const DistanceOptions& distance,
                               const Progress& progress) {
  require_workable_size(features);
  progress.report("Reading samples", 0);
  GatheredSamples result;
  result.sample_of_row.assign(features.rows(), no_id);
  if (distance.metric == Metric::precomputed) {
    GivenDistances given = read_distance_matrix(features);
    require_rows(given.rows);
    result.normalization.unit = given.unit;
    keep_distinct_distances(std::move(given.distances), given.rows, result);
    return result;
  }
  std::vector<Id> finite = finite_rows(features);
  require_rows(finite);
  result.normalization = fit_normalization(features, finite, distance);
  const NormalizedRows rows(features, result.normalization, std::move(finite));
  require_rows(rows.rows());
  if (prefers_distances(features.rows(), features.width())) {
    keep_distinct_distances(distances_between(rows, progress), rows.rows(), result);
  } else {
    keep_distinct_points(rows, result);
  }
  return result;
}

}  // namespace manifold
