#pragma once

#include <string>

#include "arrays/arrays.h"

class vtkFieldData;

namespace manifold::support {

/// How each axis of an embedding goes with each feature and label.
struct AxisDrivers {
  Names names;
  /// A row for each name, and a column for each axis.
  Matrix associations;
  /// The samples that those rest on.
  Index samples = 0;

  /// After a space, the sentence that names the strongest for the first axes, apart from the one
  /// called `obvious`. Empty if all are weak.
  [[nodiscard]] std::string sentence(const std::string& obvious) const;
  void write(vtkFieldData* fields) const;
};

/// The `columns` of this rank's rows start with `axes` coordinates. Every rank that has rows has
/// the same columns, and the others none. Collective.
AxisDrivers find_drivers(const Arrays& columns, Index axes);

}  // namespace manifold::support
