#include "core/methods/solid/pipe.h"

#include <algorithm>

#include "core/base/subset.h"
#include "core/mesh/shape/paths.h"
#include "core/mesh/shape/surface.h"
#include "core/methods/solid/centre_line.h"

// The centre line is a principal curve (Hastie and Stuetzle, 1989), started from distances along
// the mesh so that coils which touch stay apart. Lengths below are in RMS radii of the pipe.
namespace manifold {
namespace {

// A shorter solid is a block, and one with a point farther out is a plate or has branches.
constexpr double least_length = 5;
constexpr double largest_offset = 3;
// A line with less sag is straight but for the grain of the mesh.
constexpr double least_sag = 1;
// Follows an elbow. Where cells are longer than the radius, it is a share of their size instead.
constexpr double smoothing = 0.8;
// Sections this near an end may be incomplete, so the line is carried on through them instead.
constexpr double end_margin = 2;
// The sections stand square to the line after this many fits.
constexpr int fits = 5;
// More strain than in the tightest elbow shows that the line has missed the shape.
constexpr double largest_strain = 0.35;

/// Half the difference of the distances from the two ends.
Vector first_stations(Index count, const std::vector<Link>& links, const Vector& lengths) {
  const PathForest fresh(count, links, lengths);
  Id end = 0;
  const auto cross_over = [&] {
    PathForest paths = fresh;
    paths.add_sources({end});
    end = paths.farthest();
    return paths.distances();
  };
  cross_over();
  const Vector from_first = cross_over();
  return (from_first - cross_over()) / 2;
}

/// The spread of points that have nearly the same station.
double first_radius(const Matrix& points, const Vector& stations) {
  constexpr Index group = 8;
  std::vector<Id> order = all_ids(points.rows());
  std::stable_sort(order.begin(), order.end(),
                   [&](Id first, Id second) { return stations[first] < stations[second]; });
  double squares = 0;
  for (Index index = 0; index < size_of(order); ++index) {
    const Index other = std::min(index + 1 + index % group, size_of(order) - 1);
    squares += (points.row(order[index]) - points.row(order[other])).squaredNorm();
  }
  return std::sqrt(squares / 2 / static_cast<double>(order.size()));
}

/// About the volume round each vertex, so that a finely meshed side does not draw the line.
Vector vertex_volumes(Index count, const std::vector<Link>& links, const Vector& lengths) {
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(count);
  Eigen::ArrayXd degrees = sums;
  for (Index link = 0; link < lengths.size(); ++link) {
    sums(links[link]) += lengths[link];
    degrees(links[link]) += 1;
  }
  return degrees * (sums / degrees / lengths.mean()).cube();
}

Vector link_lengths(const Matrix& points, const std::vector<Link>& links) {
  return Vector::NullaryExpr(size_of(links), [&](Index link) {
    return distance_between(points, links[link][0], links[link][1]);
  });
}

}  // namespace

Matrix straighten_pipe(const Matrix& points, const std::vector<Link>& links) {
  const Vector lengths = link_lengths(points, links);
  const Vector volumes = vertex_volumes(points.rows(), links, lengths);
  Vector stations = first_stations(points.rows(), links, lengths);
  double radius = first_radius(points, stations);
  Matrix straight(points.rows(), 3);
  const double cell_size = lengths.mean();
  double sag = 0;
  for (int fit = 0; fit < fits; ++fit) {
    const auto inset =
        (stations.array() - stations.minCoeff()).min(stations.maxCoeff() - stations.array());
    if (!(2 * inset.maxCoeff() > least_length * radius)) {
      return {};
    }
    const Vector weights = volumes.array() * (inset / (end_margin * radius)).min(1).cube().square();
    const CentreLine line(points, stations, weights, smoothing * std::max(radius, cell_size));
    parallel_each(points.rows(), [&](Index point) {
      straight.row(point) = line.straightened(points.row(point), stations[point]);
    });
    stations = straight.col(0);
    radius = std::sqrt(straight.rightCols(2).squaredNorm() / static_cast<double>(points.rows()));
    sag = line.sag();
  }
  const double strain =
      std::sqrt((link_lengths(straight, links).array() / lengths.array() - 1).square().mean());
  const double offset = straight.rightCols(2).rowwise().norm().maxCoeff();
  const bool is_bent_pipe =
      sag > least_sag * radius && offset < largest_offset * radius && strain < largest_strain;
  return is_bent_pipe ? straight : Matrix();
}

}  // namespace manifold
