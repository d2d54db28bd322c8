#include "input/joined_columns.h"

#include <map>
#include <numeric>

#include "core/data/column_names.h"

namespace manifold::support {
namespace {

std::vector<Index> features_among(const std::vector<TableColumn>& columns) {
  std::vector<Index> all;
  std::map<std::string, std::vector<Index>> by_stem;
  for (Index place = 0; place < size_of(columns); ++place) {
    const TableColumn& column = columns[place];
    if (column.is_label || column.numbers.empty()) {
      continue;
    }
    const IdentifierSign sign = identifier_sign(column.name, place);
    if (sign == IdentifierSign::none || !is_identifier(sign, as_column(column.numbers))) {
      all.push_back(place);
      by_stem[parts_of_name(column.name, place).stem].push_back(place);
    }
  }
  for (const auto& [stem, series] : by_stem) {
    if (2 * series.size() > all.size()) {
      return series;
    }
  }
  return all;
}

}  // namespace

Array join_features(std::vector<TableColumn>& columns) {
  const std::vector<Index> features = features_among(columns);
  if (features.empty()) {
    return nullptr;
  }
  const Index rows = size_of(columns[features[0]].numbers);
  const auto joined = unset_array("Features", size_of(features), rows);
  Eigen::Map<Matrix> values(joined->GetPointer(0), rows, size_of(features));
  for (Index component = 0; component < size_of(features); ++component) {
    TableColumn& column = columns[features[component]];
    values.col(component) = as_column(column.numbers);
    joined->SetComponentName(component, column.name.c_str());
    column = {};
  }
  const auto is_taken = [](const TableColumn& column) { return column.name.empty(); };
  columns.erase(std::remove_if(columns.begin(), columns.end(), is_taken), columns.end());
  // A wide array goes to the field data, and a table without a column has no rows.
  if (columns.empty()) {
    std::vector<double> numbers(rows);
    std::iota(numbers.begin(), numbers.end(), 0);
    columns.push_back({"Row", std::move(numbers), {}, true});
  }
  return joined;
}

}  // namespace manifold::support
