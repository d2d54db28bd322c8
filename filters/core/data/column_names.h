#pragma once

#include <string>

#include "core/base/matrix.h"

// What the name of a column tells about its values.
namespace manifold {

struct NameParts {
  /// Equal for names that differ only in their numbers and their axis: "pos_x1" and "pos_y2".
  std::string stem;
  /// 'x', 'y' or 'z' if the name may hold one as an axis; else 0.
  char axis = 0;
  bool is_numbered = false;
  /// Whether its number is that of an axis: "PC1", or "Points:0" as ParaView writes it.
  bool numbers_axis = false;
  /// What stands in brackets at the end: "(mm)".
  std::string unit;
};

/// `place` is that of the column among the others, since "a", "b", "c" are numbers too.
NameParts parts_of_name(const std::string& name, Index place);

/// What it takes for a column of whole numbers to be an identifier.
enum class IdentifierSign {
  /// Its name says so: "specimen_id".
  name,
  /// Its name suggests it, as "row" does, and no value may repeat.
  distinct_values,
  /// Its values must count the rows, in any order.
  counted_rows,
  /// It is an axis or one of a numbered series, which may well count up.
  none
};

IdentifierSign identifier_sign(const std::string& name, Index place);

/// Whether the finite ones of a column's `values` give that sign.
bool is_identifier(IdentifierSign sign, const Vector& values);

}  // namespace manifold
