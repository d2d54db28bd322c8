#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// A smooth curve through the middle of a pipe, with axes that follow it without twisting.
class CentreLine {
 public:
  /// Fits the weighted points as a function of `stations`, their rough distances along the pipe.
  /// Bends much shorter than `smoothing` are evened out.
  CentreLine(const Matrix& points, const Vector& stations, const Vector& weights, double smoothing);

  /// The length of line up to the cross-section that holds `point`, and the place within that
  /// section. The search starts at the point's station.
  [[nodiscard]] Eigen::Vector3d straightened(const Eigen::Vector3d& point, double station) const;

  /// The largest distance of the line from its chord.
  [[nodiscard]] double sag() const;

 private:
  struct Node {
    Eigen::Vector3d centre;
    /// Rows: along the line, and two across it.
    Eigen::Matrix3d axes;
    double length;
  };

  /// The node before a station, and the share of the way to the next.
  [[nodiscard]] std::pair<Index, double> locate(double station) const;
  [[nodiscard]] Matrix fit_centres(const Matrix& points, const Vector& stations,
                                   const Vector& weights, double smoothing) const;

  double start_;
  std::vector<Node> nodes_;
  double spacing_;
};

}  // namespace manifold
