#include "model/parameters.h"

#include <vtkDataSetAttributes.h>

#include <unordered_set>

#include "core/base/subset.h"
#include "core/data/column_spreads.h"
#include "parallel/ranks.h"
#include "snapshots/columns.h"

namespace manifold::model {
namespace {

using namespace support;

/// The names of a leaf's numeric arrays, apart from the results and features of the model.
Names possible_parameters(const Leaf& leaf, const std::unordered_set<std::string>& excluded) {
  Names names;
  vtkDataSetAttributes* arrays = leaf.attributes();
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
    vtkDataArray* array = arrays->GetArray(index);
    if (array && array->GetName() && excluded.count(array->GetName()) == 0 &&
        !is_bookkeeping(arrays, array)) {
      names.emplace_back(array->GetName());
    }
  }
  return names;
}

struct Label {
  std::string name;
  Matrix values;
};

std::vector<Label> varying_labels(const ModelTable& table, const Names& names) {
  std::vector<Label> labels;
  const std::vector<Block> all =
      names.empty() ? std::vector<Block>() : gather_columns(table.leaves, names);
  for (std::size_t index = 0; index < names.size(); ++index) {
    std::vector<Block> blocks;
    blocks.reserve(all.size());
    for (const Block& block : all) {
      blocks.push_back({block[index]});
    }
    const Features values = view_of(blocks, table.model.features.hidden_rows());
    if (measure_columns(values, all_ids(values.rows())).deviation.maxCoeff() > 0) {
      labels.push_back({names[index], values.read_all()});
    }
  }
  return labels;
}

/// Drops the labels that only number the runs, even if a reader calls them the time, since the
/// features do not depend on them.
void drop_run_numbers(std::vector<Label>& labels) {
  const auto is_run_number = [](const Label& label) {
    const auto rows = static_cast<double>(label.values.rows());
    return label.name == snapshots::index_column ||
           (label.name == snapshots::time_column &&
            label.values.col(0) == Vector::LinSpaced(label.values.rows(), 0, rows - 1));
  };
  if (!std::all_of(labels.begin(), labels.end(), is_run_number)) {
    labels.erase(std::remove_if(labels.begin(), labels.end(), is_run_number), labels.end());
  }
}

}  // namespace

Matrix Parameters::scaled(const Features& values) const {
  return (values.read_all().rowwise() - mean) * scale.asDiagonal();
}

Parameters shared_parameters(const ModelTable& table, const std::vector<Leaf>& leaves) {
  std::unordered_set<std::string> excluded(table.columns.begin(), table.columns.end());
  for (const Names& names : {coordinate_names(table.model), table.identifiers}) {
    excluded.insert(names.begin(), names.end());
  }
  std::vector<Names> lists;
  for (const Leaf& leaf : table.leaves) {
    lists.push_back(possible_parameters(leaf, excluded));
  }
  const Names offered = ranks::common(lists);
  for (const Leaf& leaf : leaves) {
    lists.push_back(possible_parameters(leaf, excluded));
  }
  std::vector<Label> labels = varying_labels(table, ranks::common(lists));
  drop_run_numbers(labels);
  if (labels.empty()) {
    throw InputError("The Input needs a numeric label that varies in the Model, which has " +
                     (offered.empty() ? "none" : short_list(offered)) + ".");
  }

  Parameters parameters;
  std::vector<FeatureArray> views;
  for (const auto& [name, values] : labels) {
    parameters.names.push_back(name);
    parameters.widths.push_back(static_cast<int>(values.cols()));
    views.push_back(FeatureArray::view(values.data(), values.cols()));
  }
  Features values;
  values.add_block(table.model.features.rows(), std::move(views));
  const ColumnSpreads spreads = measure_columns(values, all_ids(values.rows()));
  parameters.mean = spreads.mean;
  parameters.scale = (spreads.deviation.array() > 0).select(spreads.deviation.cwiseInverse(), 0);
  parameters.model.features = table.model.features;
  parameters.model.distance = table.model.distance;
  parameters.model.coordinates = parameters.scaled(values);
  parameters.model.components = Vector::Zero(values.rows());
  return parameters;
}

}  // namespace manifold::model
