#pragma once

#include <string>
#include <vector>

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

/// The arrays that become wide columns.
struct Sources {
  std::vector<SourceArray> arrays;
  /// Whether only the floating-point ones that vary are kept, or failing that the first.
  bool are_on_trial = false;
};

/// The array that choose_source() picks, then every other floating-point field. Of a point and a
/// cell array with one name, only one is taken. Collective.
Sources default_sources(vtkDataObject* input);

bool is_real(vtkDataArray* array);

}  // namespace manifold::snapshots
