#include "core/data/unknown_distances.h"

#include <cmath>

#include "core/base/shortest_paths.h"
#include "core/base/subset.h"
#include "core/data/options.h"
#include "core/data/samples.h"

namespace manifold {
namespace {

// The steps that a path may take from each sample: to its nearest, and to some of the others.
Lists<Id> steps_of(const Matrix& distances) {
  constexpr Index each_kind = 32;
  Lists<Id> steps;
  for (const auto& row : distances.rowwise()) {
    std::vector<Id> known;
    for (Id other = 0; other < row.size(); ++other) {
      if (!std::isnan(row[other])) {
        known.push_back(other);
      }
    }
    const auto far = known.begin() + std::min(each_kind, size_of(known));
    std::nth_element(known.begin(), far, known.end(),
                     [&](Id first, Id second) { return row[first] < row[second]; });
    const std::vector<Id> others = spread_subset_of(std::vector<Id>(far, known.end()), each_kind);
    steps.items.insert(steps.items.end(), known.begin(), far);
    steps.items.insert(steps.items.end(), others.begin(), others.end());
    steps.close_list();
  }
  return steps;
}

// The RMS relative error of `places` on the steps.
double misfit(const Matrix& places, const Matrix& distances, const Lists<Id>& steps) {
  double errors = 0;
  double squares = 0;
  for (Index sample = 0; sample < steps.size(); ++sample) {
    for (const Id other : steps[sample]) {
      const double known = distances(sample, other);
      errors += std::pow((places.row(sample) - places.row(other)).norm() - known, 2);
      squares += known * known;
    }
  }
  return std::sqrt(errors / squares);
}

// Classical scaling on as few axes as fit the steps, after which each sample moves to where its
// steps would have it.
Matrix fitted_places(const Matrix& distances, const Lists<Id>& steps) {
  constexpr double clear_gain = 0.95;
  constexpr int sweeps = 100;
  const Matrix axes = Samples::from_distances(distances).leading_axes(working_axes);
  Index count = 1;
  while (count < axes.cols() && misfit(axes.leftCols(count + 1), distances, steps) <
                                    clear_gain * misfit(axes.leftCols(count), distances, steps)) {
    ++count;
  }
  Matrix places = axes.leftCols(count);
  RowVector gap(count);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (Index sample = 0; sample < steps.size(); ++sample) {
      RowVector move = RowVector::Zero(count);
      for (const Id other : steps[sample]) {
        gap = places.row(sample) - places.row(other);
        move += distances(sample, other) * gap.normalized() - gap;
      }
      places.row(sample) += move / steps[sample].size();
    }
  }
  return places;
}

}  // namespace

void complete_distances(Matrix& distances) {
  constexpr double far_apart = 10;
  constexpr Index rows_per_task = 8;
  const Index count = distances.rows();
  const Lists<Id> steps = steps_of(distances);
  const std::vector<Id> all = all_ids(count);
  Matrix paths = distances;
  const auto find_paths = [&](Index source) {
    if (!distances.row(source).hasNaN()) {
      return;
    }
    std::vector<double> lengths(count, INFINITY);
    shorten_paths({static_cast<Id>(source)}, lengths, [&](Id node, const auto& offer) {
      for (const Id other :
           node == source ? Span<const Id>{all.data(), all.data() + count} : steps[node]) {
        offer(other, distances(node, other));
      }
      return true;
    });
    paths.row(source) = Eigen::Map<const RowVector>(lengths.data(), count);
  };
  parallel_each(count, find_paths, rows_per_task);
  const double longest = paths.array().isFinite().select(paths, 0).maxCoeff();
  paths = distances.array()
              .isNaN()
              .select(paths.cwiseMin(paths.transpose()).cwiseMin(far_apart * longest), distances)
              .eval();
  // Paths zigzag, and so are too long. Distances between fitted places are better, but only if
  // those places match the known distances this well.
  constexpr double good_fit = 0.05;
  const Samples places = Samples::from_points(fitted_places(paths, steps));
  if (misfit(places.points(), paths, steps) < good_fit) {
    paths = paths.cwiseMin(places.squared_distances(all_ids(count)).cwiseSqrt());
  }
  distances = distances.array().isNaN().select(paths.cwiseMin(paths.transpose()), distances);
}

}  // namespace manifold
