#include "core/methods/solid/pipe.h"

#include <Eigen/Geometry>
#include <algorithm>

#include "core/base/subset.h"
#include "core/linalg/sparse_solver.h"
#include "core/mesh/shape/paths.h"
#include "core/mesh/shape/surface.h"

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
constexpr double smoothing_share = 0.8;
// Sections this near an end may be incomplete, so the line is carried on through them instead.
constexpr double end_margin = 2;
// The sections stand square to the line after this many fits.
constexpr int fits = 5;
// More strain than in the tightest elbow shows that the line has missed the shape.
constexpr double largest_strain = 0.35;

// Enough that the corners between nodes do not show in the result.
constexpr double nodes_per_smoothing = 4;
constexpr Index least_nodes = 16;
// Each step multiplies the error by the pipe's radius over the radius of its bend.
constexpr int search_steps = 8;

Index node_count(const Vector& stations, double smoothing) {
  const double wanted =
      nodes_per_smoothing * (stations.maxCoeff() - stations.minCoeff()) / smoothing;
  return least_nodes + static_cast<Index>(std::min(wanted, static_cast<double>(stations.size())));
}

/// A smooth curve through the middle of a pipe, with axes that follow it without twisting.
class CentreLine {
 public:
  /// Fits the weighted points as a function of `stations`, their rough distances along the pipe.
  /// Bends much shorter than `smoothing` are evened out.
  CentreLine(const Matrix& points, const Vector& stations, const Vector& weights, double smoothing)
      : start_(stations.minCoeff()),
        nodes_(node_count(stations, smoothing)),
        spacing_((stations.maxCoeff() - start_) / static_cast<double>(nodes_.size() - 1)) {
    const Matrix centres = fit_centres(points, stations, weights, smoothing);
    const auto last = static_cast<Id>(centres.rows() - 1);
    for (Id index = 0; index <= last; ++index) {
      Node& node = nodes_[index];
      node.centre = position(centres, index);
      const Eigen::Vector3d along =
          (centres.row(std::min(index + 1, last)) - centres.row(std::max(index - 1, 0)))
              .normalized();
      Eigen::Vector3d across = along.unitOrthogonal();
      node.length = 0;
      if (index > 0) {
        const Node& before = nodes_[index - 1];
        across = along.cross(before.axes.row(1).transpose()).cross(along).normalized();
        node.length = before.length + (node.centre - before.centre).norm();
      }
      node.axes << along.transpose(), across.transpose(), along.cross(across).transpose();
    }
  }

  /// The length of line up to the cross-section that holds `point`, and the place within that
  /// section. The search starts at the point's station.
  [[nodiscard]] Eigen::Vector3d straightened(const Eigen::Vector3d& point, double station) const {
    Eigen::Vector3d place;
    for (int step = 0; step < search_steps; ++step) {
      const auto [index, beyond] = locate(station);
      const double share = std::clamp(beyond, 0.0, 1.0);
      const Node& from = nodes_[index];
      const Node& to = nodes_[index + 1];
      const double length = to.length - from.length;
      place = (from.axes + share * (to.axes - from.axes)) *
              (point - from.centre - share * (to.centre - from.centre));
      station += spacing_ * (share - beyond + place.x() / length);
      place.x() += from.length + share * length;
    }
    return place;
  }

  /// The largest distance of the line from its chord.
  [[nodiscard]] double sag() const {
    const auto chord =
        Eigen::ParametrizedLine<double, 3>::Through(nodes_.front().centre, nodes_.back().centre);
    double largest = 0;
    for (const Node& node : nodes_) {
      largest = std::max(largest, chord.distance(node.centre));
    }
    return largest;
  }

 private:
  struct Node {
    Eigen::Vector3d centre;
    /// Rows: along the line, and two across it.
    Eigen::Matrix3d axes;
    double length;
  };

  /// The node before a station, and the share of the way to the next.
  [[nodiscard]] std::pair<Index, double> locate(double station) const {
    const double place = (station - start_) / spacing_;
    const auto node =
        static_cast<Index>(std::fmin(std::fmax(place, 0), static_cast<double>(nodes_.size() - 2)));
    return {node, place - static_cast<double>(node)};
  }

  /// Least squares with a penalty on third differences, which leaves a steady bend alone.
  [[nodiscard]] Matrix fit_centres(const Matrix& points, const Vector& stations,
                                   const Vector& weights, double smoothing) const {
    const Index count = size_of(nodes_);
    Matrix centres = Matrix::Zero(count, 3);
    SparseMatrix normal(count, count);
    normal.reserve(Eigen::VectorXi::Constant(count, 4));
    const auto add_equation = [&](Index first, const auto& factors, double weight) {
      for (Index column = 0; column < factors.size(); ++column) {
        for (Index row = column; row < factors.size(); ++row) {
          normal.coeffRef(first + row, first + column) += weight * factors[row] * factors[column];
        }
      }
    };
    const double penalty =
        weights.sum() / static_cast<double>(count) * std::pow(smoothing / spacing_, 6);
    for (Index node = 0; node + 3 < count; ++node) {
      add_equation(node, Eigen::Vector4d(1, -3, 3, -1), penalty);
    }
    for (Index point = 0; point < points.rows(); ++point) {
      const auto [node, share] = locate(stations[point]);
      const Eigen::Vector2d shares(1 - share, share);
      add_equation(node, shares, weights[point]);
      centres.middleRows<2>(node) += weights[point] * shares * points.row(point);
    }
    normal.makeCompressed();
    SparseSolver solver(normal);
    solver.factorize(normal);
    solver.solve(centres);
    return centres;
  }

  double start_;
  std::vector<Node> nodes_;
  double spacing_;
};

/// Half the difference of the distances from the two ends.
Vector first_stations(Index count, const std::vector<Link>& links, const Vector& lengths) {
  PathForest paths(count, links, lengths);
  Id end = 0;
  const auto cross_over = [&]() -> Vector {
    paths.forget_sources();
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

/// Each limit on the shape is wider by the factor `leniency`.
Matrix straightened(const Matrix& points, const std::vector<Link>& links, double leniency) {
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
    if (!(2 * inset.maxCoeff() > least_length / leniency * radius)) {
      return {};
    }
    const Vector weights = volumes.array() * (inset / (end_margin * radius)).min(1).cube().square();
    const CentreLine line(points, stations, weights, smoothing_share * std::max(radius, cell_size));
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
  const bool is_bent_pipe = sag > least_sag / leniency * radius &&
                            offset < largest_offset * leniency * radius &&
                            strain < largest_strain * leniency;
  return is_bent_pipe ? straight : Matrix();
}

}  // namespace

Matrix straighten_pipe(const Matrix& points, const std::vector<Link>& links) {
  return straightened(points, links, 1);
}

bool may_enclose_pipe(const Matrix& points, const std::vector<Link>& links) {
  // The RMS radius of a skin is up to 1.41 times that of its solid, and its ends draw the line.
  constexpr double leniency = 2.5;
  return straightened(points, links, leniency).size() > 0;
}

}  // namespace manifold
