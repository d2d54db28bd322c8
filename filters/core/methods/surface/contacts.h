#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// A spring that pushes a border vertex out across a border side, and never pulls.
struct Contact {
  /// The vertex, then the ends of the side.
  Triangle vertices;
  /// The gap is the sum of these times the vertices' places along `normal`.
  Eigen::Vector3d weights;
  Point2 normal;
  /// The gap at which the spring rests.
  double margin;
  double stiffness;

  /// How far the gap is short of the margin; negative if it is wider.
  [[nodiscard]] double shortfall(const Matrix& map) const;
};

/// Adds one for each border vertex that lies in a triangle of the `overlaps`. The earlier ones
/// stay, or the jagged borders would only slide into each other elsewhere. Returns false if there
/// is none to add, or if some vertex lies too deep to be pushed out.
bool add_contacts(const Surface& surface, const Matrix& map, const std::vector<Link>& overlaps,
                  std::vector<Contact>& contacts);

}  // namespace manifold
