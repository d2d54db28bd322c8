#include "core/api/table.h"

#include "core/base/subset.h"
#include "core/data/column_names.h"
#include "core/data/gather.h"

namespace manifold {

DefaultColumns default_columns(const Features& table, const Names& names, Metric metric) {
  // The first few rows settle it for nearly all columns.
  constexpr Index few_rows = 64;
  Matrix top(std::min(few_rows, table.rows()), table.width());
  table.read({0, top.rows(), 0, top.cols()}, top.data());
  const auto whole = [&](Id column) {
    Vector values(table.rows());
    table.read({0, table.rows(), column, 1}, values.data());
    return values;
  };
  DefaultColumns columns;
  std::vector<Id> filled;
  Names empty;
  for (Id column = 0; column < table.width(); ++column) {
    if (!top.col(column).array().isFinite().any() && !whole(column).array().isFinite().any()) {
      empty.push_back(names[column]);
      continue;
    }
    const IdentifierSign sign = identifier_sign(names[column], size_of(filled));
    filled.push_back(column);
    const bool may_identify =
        sign != IdentifierSign::none &&
        (sign != IdentifierSign::counted_rows || metric != Metric::precomputed);
    if (may_identify &&
        is_identifier(std::min(sign, IdentifierSign::distinct_values), top.col(column)) &&
        is_identifier(sign, whole(column))) {
      columns.identifiers.push_back(names[column]);
    } else {
      columns.used.push_back(column);
    }
  }
  if (filled.empty()) {
    // Keep all columns, so that the solve reports what is wrong with them.
    return {all_ids(table.width()), {}, {}};
  }
  if (columns.used.empty()) {
    columns = {filled, {}, {}};
  }
  if (!empty.empty()) {
    columns.warnings.push_back(
        "Columns without any value are not used as features: " + short_list(empty) + ".");
  }
  return columns;
}

Scaling scale_by_units(const Features& features, const std::vector<Id>& rows,
                       const std::vector<NamedArray>& arrays, const Scaling* earlier,
                       DistanceOptions& distance) {
  require_workable_size(features);
  Scaling scaling = choose_scaling(features, rows, arrays, earlier);
  std::vector<int> widths(arrays.size());
  std::transform(arrays.begin(), arrays.end(), widths.begin(),
                 [](const NamedArray& array) { return static_cast<int>(array.width); });
  distance = scaled_distance(scaling.factors, widths);
  return scaling;
}

}  // namespace manifold
