#include "output/table_output.h"

#include <vtkDataSetAttributes.h>

#include <unordered_map>

#include "arrays/wide_columns.h"
#include "core/api/feature_notes.h"
#include "output/axis_drivers.h"
#include "output/input_columns.h"
#include "output/model_format.h"
#include "output/result_arrays.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

/// A figure that the method does not have is left out.
void add_numbers(vtkFieldData* fields, const char* name, const Vector& values) {
  if (values.size() > 0) {
    fields->AddArray(to_array(name, values));
  }
}

void add_figures(vtkFieldData* fields, const Embedding& embedding) {
  add_integer(fields, "EstimatedDimension", embedding.dimension.estimate);
  add_integer(fields, "HasLowDimension", embedding.dimension.is_low);
  add_integer(fields, "LocalDimension", embedding.dimension.local);
  add_number(fields, "LocalDimensionUncertainty", embedding.dimension.local_uncertainty);
  add_numbers(fields, "ReconstructionErrors", embedding.reconstruction.errors);
  add_numbers(fields, "LinearReconstructionErrors", embedding.reconstruction.linear_errors);
  if (embedding.recognition) {
    add_number(fields, "RecognitionRate", embedding.recognition->rate);
    add_number(fields, "ChanceRate", embedding.recognition->chance);
  }
  add_numbers(fields, model_field::variance_ratios, embedding.variance_ratios);
  add_numbers(fields, "AxisEdgeShares", embedding.dimension.edge_shares);
  add_numbers(fields, "AxisExtents", embedding.dimension.extents);
  add_numbers(fields, "LocalSpectrum", embedding.dimension.local_spectrum);
  add_integer(fields, "NumberOfNeighbors", embedding.neighbor_count);
  add_integer(fields, "NumberOfIterations", static_cast<int>(embedding.history.size()) - 1);
  add_integer(fields, "Converged", embedding.converged);
  add_number(fields, "Trustworthiness", embedding.quality.trustworthiness);
  add_number(fields, "Continuity", embedding.quality.continuity);
  add_number(fields, "Overlap", embedding.verdict.overlap);
  add_number(fields, "EdgeStrain", embedding.quality.strain);
}

void add_model_fields(vtkFieldData* fields, const Solution& solution, const Settings& settings) {
  const StoredDistance distance{settings.options.distance, settings.scales_by_units,
                                size_of(solution.arrays), solution.scaling.factors};
  add_fields(model_fields(*solution.fitted, distance, as_column(solution.fitted_ids).cast<Index>()),
             fields);
}

/// An input's "PC3" beside a result with two axes would pass for a third.
bool is_axis_name(const std::string& name) {
  return name.size() > 2 && name.rfind("PC", 0) == 0 &&
         name.find_first_not_of("0123456789", 2) == std::string::npos;
}

/// The rows of `solution.placed` that this rank's table lists. Collective.
std::vector<vtkIdType> listed_rows(const RankInput& samples, const Solution& solution,
                                   RowHome home) {
  std::vector<vtkIdType> rows = samples.numbering.owned;
  for (vtkIdType& row : rows) {
    row += solution.first_row;
  }
  if (home == RowHome::first_rank) {
    rows = ranks::concatenate(rows);
    rows.resize(ranks::own() == 0 ? rows.size() : 0);
  }
  return rows;
}

/// Collective.
void add_results(vtkTable* table, const Embedding& embedding,
                 const std::vector<vtkIdType>& listed) {
  const Index count = size_of(listed);
  const Index first_id = ranks::share(count).before;
  if (count == 0) {
    return;
  }
  for (const Array& array :
       result_arrays(embedding, as_column(listed).cast<Index>(),
                     Eigen::VectorX<Index>::LinSpaced(count, first_id, first_id + count - 1))) {
    table->AddColumn(array);
  }
}

/// Adds the input's values after the results, and returns the column that each name went to.
std::unordered_map<std::string, std::string> add_inputs(vtkTable* table, const InputColumns& inputs,
                                                        RowHome home) {
  if (inputs.coordinates) {
    add_column(table, inputs.coordinates, home);
  }
  // Columns that keep their name go first, so that no new name takes theirs.
  Arrays clashes;
  Names results;
  for (vtkIdType column = 0; column < table->GetNumberOfColumns(); ++column) {
    results.emplace_back(table->GetColumnName(column));
  }
  std::unordered_map<std::string, std::string> column_of;
  for (const Array& array : inputs.arrays) {
    column_of[array->GetName()] = array->GetName();
    if (contains(results, array->GetName()) || is_axis_name(array->GetName())) {
      clashes.push_back(array);
    } else {
      add_column(table, array, home);
    }
  }
  for (const Array& array : clashes) {
    std::string& name = column_of[array->GetName()];
    name = unused_name(name.insert(0, clash_prefix), table->GetRowData());
    add_column(table, renamed(array, name), home);
  }
  return column_of;
}

void add_feature_fields(vtkFieldData* fields, const RankInput& samples,
                        const std::unordered_map<std::string, std::string>& column_of) {
  const SelectedFeatures& features = samples.features;
  Names columns = features.all_names();
  for (auto name = columns.end() - size_of(features.names); name != columns.end(); ++name) {
    if (const auto found = column_of.find(*name); found != column_of.end()) {
      *name = found->second;
    }
  }
  add_integer(fields, model_field::uses_coordinates, features.has_coordinates);
  add_integer(fields, model_field::uses_cells, samples.are_cells);
  fields->AddArray(to_text_array(model_field::feature_names, features.all_names()));
  fields->AddArray(to_text_array(model_field::feature_columns, columns));
  if (!features.identifiers.empty()) {
    fields->AddArray(to_text_array(model_field::identifiers, features.identifiers));
  }
}

/// The axes of the `whole` table, and those after its other results that may drive them.
Arrays axes_and_drivers(vtkTable* whole, Index axes, Index results, const Names& identifiers) {
  Arrays columns;
  for (Index index = 0; index < whole->GetNumberOfColumns(); ++index) {
    vtkAbstractArray* column = whole->GetColumn(index);
    if (index < axes || (index >= results && !is_bookkeeping(whole->GetRowData(), column) &&
                         !contains(identifiers, column->GetName()))) {
      columns.emplace_back(column);
    }
  }
  return columns;
}

/// What a table says about its columns, such as the shape of an image, holds for the result too.
void pass_fields(const Leaf& table, vtkFieldData* fields) {
  vtkFieldData* given = table.data->GetFieldData();
  for (int index = 0; index < given->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* field = given->GetAbstractArray(index);
    // These fields are not always written, so those of an earlier embedding would be mistaken for
    // ours.
    const bool is_optional =
        field->GetName() &&
        contains({model_field::feature_scales, model_field::identifiers}, field->GetName());
    if (!is_stowage(field) && !is_optional && !fields->GetAbstractArray(field->GetName())) {
      fields->AddArray(field);
    }
  }
}

}  // namespace

vtkSmartPointer<vtkTable> embedding_table(const RankInput& samples, const Solution& solution,
                                          const Settings& settings) {
  // Fetch() returns the first rank's table only, so only a large cloud's rows stay where they are.
  constexpr Index most_rows_moved = 100000;
  const bool stays_split =
      solution.is_subset || (ranks::count() > 1 && samples.total_rows > most_rows_moved &&
                             !ranks::any(!samples.mesh.cells.empty()));
  const RowHome home = stays_split ? RowHome::own_rank : RowHome::first_rank;
  const InputColumns inputs = input_columns(samples, home);
  auto table = vtkSmartPointer<vtkTable>::New();
  add_results(table, *solution.placed, listed_rows(samples, solution, home));
  const Index axes = solution.fitted->coordinates.cols();
  const Index results = table->GetNumberOfColumns();
  vtkFieldData* fields = table->GetFieldData();
  const auto summary =
      to_text_array(array_name::summary,
                    {solution.fitted->summary() + feature_notes(solution.scaling, solution.arrays,
                                                                samples.features.identifiers)});
  fields->AddArray(summary);
  add_figures(fields, *solution.fitted);
  add_model_fields(fields, solution, settings);
  add_feature_fields(fields, samples, add_inputs(table, inputs, home));
  const vtkSmartPointer<vtkTable> whole = with_wide_columns(table);
  const AxisDrivers drivers =
      find_drivers(axes_and_drivers(whole, axes, results, samples.features.identifiers), axes);
  drivers.write(fields);
  // The summary does not state the obvious: that a shape's map goes with its coordinates, or any
  // map with its only feature.
  if (!samples.is_spatial) {
    const Names features = samples.features.all_names();
    summary->SetValue(
        0, summary->GetValue(0) + drivers.sentence(features.size() == 1 ? features[0] : ""));
  }
  // A filter that follows takes the embedding as its features, not a mix of it and its source.
  Names labels;
  for (Index column = axes; column < whole->GetNumberOfColumns(); ++column) {
    labels.emplace_back(whole->GetColumnName(column));
  }
  fields->AddArray(to_text_array(array_name::label_columns, labels));
  if (samples.leaves.size() == 1 && !samples.leaves.front().data_set()) {
    pass_fields(samples.leaves.front(), fields);
  }
  return table;
}

vtkSmartPointer<vtkTable> history_table(const std::vector<Iteration>& history) {
  auto table = vtkSmartPointer<vtkTable>::New();
  const auto add = [&](const std::string& name, const std::function<double(Index)>& value) {
    table->AddColumn(to_array(name, Vector::NullaryExpr(size_of(history), value)));
  };
  add("Iteration", [](Index row) { return static_cast<double>(row); });
  for (int axis = 0; axis < recorded_axes; ++axis) {
    add("VarianceRatio" + std::to_string(axis + 1),
        [&](Index row) { return history[row].variance_ratios.at(axis); });
  }
  add("RepulsionWeight", [&](Index row) { return history[row].repulsion_weight; });
  add("ElasticWeight", [&](Index row) { return history[row].elastic_weight; });
  add("FieldSum", [&](Index row) { return history[row].field_sum; });
  add("MeanStrain", [&](Index row) { return history[row].mean_strain; });
  return table;
}

}  // namespace manifold::support
