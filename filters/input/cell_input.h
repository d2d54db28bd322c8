#pragma once

#include <vector>

#include "core/data/cells.h"
#include "input/leaves.h"

namespace manifold::support {

/// The cells of this rank's leaves. Ids count the points of all those leaves.
struct LeafCells {
  Cells cells;
  /// The first polygon of each leaf, then the number of polygons.
  std::vector<Index> polygon_starts{0};
  /// The cell of its leaf that each polygon is, or is a part of.
  std::vector<vtkIdType> cell_of_polygon;
  /// The same for the solids.
  std::vector<Index> solid_starts{0};
  std::vector<vtkIdType> cell_of_solid;
};

/// Leaves out vertices, and ghost and blanked cells. All leaves must be data sets.
LeafCells read_cells(const std::vector<Leaf>& leaves);

/// Throws InputError unless a cell's `point` is one of so many.
void require_point(vtkIdType cell, vtkIdType point, vtkIdType point_count);

/// Puts the corners of a pixel or voxel in the order of a quad or hexahedron, which may be bent,
/// and returns the new type. Other cells stay as they are.
int free_from_axes(int type, vtkIdType* corners);

}  // namespace manifold::support
