#include "input/table_checks.h"

#include <vtkFieldData.h>

#include <cmath>

#include "arrays/arrays.h"
#include "text/notation.h"
#include "text/number.h"

namespace manifold::support {
namespace {

/// Fewer distinct values than this show no pattern.
constexpr Index telling_count = 10;

/// The rows that are looked at, so that the checks cost nothing beside the solve.
constexpr vtkIdType inspected_rows = 2000;

bool has_decimal_commas(vtkAbstractArray* array) {
  auto* column = vtkStringArray::SafeDownCast(array);
  bool has_comma = false;
  for (vtkIdType row = 0; column && row < std::min(column->GetNumberOfValues(), inspected_rows);
       ++row) {
    const std::string& text = column->GetValue(row);
    has_comma = has_comma || text.find(',') != std::string::npos;
    if (!parse_any_number(text)) {
      return false;
    }
  }
  return has_comma;
}

/// Whether a few exact zeros lie far from all other values, as empty cells do once read.
bool has_stray_zeros(const Vector& values) {
  constexpr double largest_share_of_gaps = 0.25;
  // Zero must be this many times as far from the values as any two neighbours among them.
  constexpr double isolation = 2;
  const auto zeros = static_cast<double>((values.array() == 0).count());
  if (zeros == 0 || zeros > largest_share_of_gaps * static_cast<double>(values.size()) ||
      !values.allFinite()) {
    return false;
  }
  std::vector<double> levels(values.begin(), values.end());
  std::sort(levels.begin(), levels.end());
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  const Index steps = size_of(levels) - 1;
  if (steps < telling_count || levels.front() != 0) {
    return false;
  }
  const Vector spacing = as_column(levels).tail(steps) - as_column(levels).head(steps);
  return spacing[0] > isolation * spacing.tail(steps - 1).maxCoeff();
}

/// Whether the names of the numeric columns are a row of data, and not 0, 1, 2 or wavelengths.
bool header_is_data(vtkFieldData* columns) {
  Index numeric = 0;
  bool names_count_up = true;
  double previous = NAN;
  for (int index = 0; index < columns->GetNumberOfArrays(); ++index) {
    const Vector values = leading_values(columns->GetAbstractArray(index), inspected_rows);
    if (values.size() == 0) {
      continue;
    }
    const char* name = columns->GetArrayName(index);
    const double value = parse_number(name ? name : "").value_or(NAN);
    const double span = values.maxCoeff() - values.minCoeff();
    if (!(value >= values.minCoeff() - span && value <= values.maxCoeff() + span)) {
      return false;
    }
    names_count_up = names_count_up && (numeric++ == 0 || value == previous + 1);
    previous = value;
  }
  return !names_count_up;
}

}  // namespace

Vector leading_values(vtkAbstractArray* array, Index count) {
  auto* column = vtkDataArray::SafeDownCast(array);
  if (!column || column->GetNumberOfComponents() != 1) {
    return {};
  }
  return Vector::NullaryExpr(std::min<Index>(column->GetNumberOfTuples(), count),
                             [column](Index row) { return column->GetComponent(row, 0); });
}

std::string misread_sign(vtkFieldData* columns) {
  if (header_is_data(columns)) {
    return "The column names are numbers, so the first row of data may be lost.";
  }
  for (int index = 0; index < columns->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* column = columns->GetAbstractArray(index);
    const std::string name = column->GetName() ? column->GetName() : "";
    const std::string subject = "The column " + in_quotes(name);
    if (name.find_first_of(";\t") != std::string::npos) {
      return subject + " has a semicolon or tab in its name, so it may be several columns.";
    }
    if (has_decimal_commas(column)) {
      return subject + " holds numbers with decimal commas or grouped digits, as text.";
    }
    if (has_stray_zeros(leading_values(column, inspected_rows))) {
      return subject + " has zeros far from its other values, which may be empty cells.";
    }
  }
  return {};
}

}  // namespace manifold::support
