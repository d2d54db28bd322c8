#pragma once

#include <vector>

#include "core/mesh/repair/facets.h"
#include "core/mesh/shape/paths.h"
#include "core/mesh/shape/topology.h"

namespace manifold {

/// A surface as it is being cut. It keeps its triangles and their order, and gains vertices.
class Cutting {
 public:
  /// Parts the sheets that meet at an edge or a vertex.
  Cutting(Matrix points, const Facets& facets);

  /// Parts the triangles at the given sides, and gives every fan a vertex of its own.
  void cut(const std::vector<Id>& sides);
  /// Turns over the triangles whose corners `wound` has in the other order.
  void wind_as(const std::vector<Triangle>& wound);

  /// A cut or a new winding replaces them.
  [[nodiscard]] const std::vector<Piece>& parts() const { return parts_; }
  /// The price of cutting each side of a part.
  [[nodiscard]] Vector costs(const SurfacePart& part) const;

  [[nodiscard]] std::vector<Triangle> uncut_triangles() const;
  /// The ends of a side before any cut, the lower first.
  [[nodiscard]] Link uncut_ends(Id side) const;
  /// The edges that have been cut, by their uncut ends, rising.
  [[nodiscard]] std::vector<Link> cut_edges() const;
  /// The sides on such edges that are not cut yet.
  [[nodiscard]] std::vector<Id> sides_on(const std::vector<Link>& edges) const;

  Matrix points;
  Surface surface;
  std::vector<Facets::Origin> origins;
  /// The uncut vertex that each repeats.
  std::vector<Id> sources;
  /// Those of a unit length of seam at each uncut vertex. They must be set before costs() is
  /// called.
  Vector prices;

 private:
  void separate_fans();

  std::vector<Piece> parts_;
};

/// The sides of a part, as those of the whole surface.
std::vector<Id> in_whole(const SurfacePart& part, std::vector<Id> sides);

/// The forest's links are the sides; only one side of each edge is used.
PathForest paths_along_sides(const Surface& surface, const Vector& costs);

}  // namespace manifold
