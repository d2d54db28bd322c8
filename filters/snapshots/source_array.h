#pragma once

#include <string>

#include "arrays/arrays.h"
#include "input/leaves.h"

namespace manifold::snapshots {

/// Where the values of a snapshot are.
struct SourceArray {
  enum class Place { points, cells, rows, coordinates };

  Place place = Place::coordinates;
  std::string name = "Points";

  /// "Points", "Cells", "Rows" or "Coordinates".
  [[nodiscard]] const char* place_name() const;
  /// The leaf's numbers, contiguous in memory; null if it has none by this name.
  [[nodiscard]] support::Array find(const support::Leaf& leaf) const;
};

/// The array called `name`, at the `association` of vtkDataObject if it is there and else wherever
/// it is. With no name, the array that most likely holds the field or the picture, and failing that
/// the coordinates. Throws InputError if there is none. Collective.
SourceArray choose_source(vtkDataObject* input, const std::string& name, int association);

}  // namespace manifold::snapshots
