#include "model/mapping.h"

#include <vtkCellData.h>
#include <vtkDataSet.h>

#include "input/cell_samples.h"
#include "model/mapped_output.h"
#include "parallel/ranks.h"
#include "parallel/reporting.h"

namespace manifold::model {
namespace {

using namespace support;

/// VTK never gives two arrays the same modification time, so the times also identify the arrays.
std::vector<vtkMTimeType> array_times(vtkDataObject* model) {
  std::vector<vtkMTimeType> times;
  for (const int type : {vtkDataObject::ROW, vtkDataObject::FIELD}) {
    vtkFieldData* arrays = model ? model->GetAttributesAsFieldData(type) : nullptr;
    for (int index = 0; arrays && index < arrays->GetNumberOfArrays(); ++index) {
      times.push_back(arrays->GetAbstractArray(index)->GetMTime());
    }
  }
  return times;
}

/// A block for each leaf. With `from_points`, the first of `names` stands for the coordinates.
std::vector<Block> read_arrays(const std::vector<Leaf>& leaves, const Names& names,
                               const std::vector<int>& widths, bool from_points) {
  const Names arrays(names.begin() + (from_points ? 1 : 0), names.end());
  if (const std::string missing = missing_arrays(leaves, arrays); !missing.empty()) {
    const bool wants_points = !arrays.empty() && arrays.front() == array_name::original_position;
    throw InputError("The Model needs " + missing + ", which the Input lacks." +
                     (wants_points ? " It was fitted on points; try Table To Points." : ""));
  }
  std::vector<Block> blocks = select_features(leaves, {arrays, arrays, from_points, {}}).blocks;
  ranks::agree_on_failure([&] {
    for (const Block& block : blocks) {
      for (std::size_t index = 0; index < block.size(); ++index) {
        if (const int width = block[index]->GetNumberOfComponents(); width != widths[index]) {
          throw InputError(in_quotes(names[index]) + " has " + std::to_string(width) +
                           " components in the Input, but " + std::to_string(widths[index]) +
                           " in the Model.");
        }
      }
    }
  });
  return blocks;
}

void name_parameters(const Parameters* parameters, vtkDataObject* output) {
  if (parameters) {
    output->GetFieldData()->AddArray(to_text_array("Parameters", parameters->names));
  }
}

Names missing_warning(const Mapped& mapped, Index hidden = 0) {
  const Vector& distances = mapped.remoteness.distances;
  const Index missing = ranks::share(distances.array().isNaN().count() - hidden).total;
  const Warning warning{Warning::Cause::missing_rows, missing,
                        ranks::share(distances.size()).total};
  return missing > 0 ? Names{warning.text()} : Names();
}

}  // namespace

Mapping::Mapping(vtkDataObject* model)
    : array_times_(array_times(model)), table_(read_model(model)) {}

bool Mapping::is_current(vtkDataObject* model) const {
  return !ranks::any(array_times(model) != array_times_);
}

/// The points or rows, or else the cells: if only they have the arrays, or the model is of cells.
std::vector<Leaf> Mapping::holders_of(const Names& arrays, const std::vector<Leaf>& leaves) const {
  const bool cells_have_them =
      !arrays.empty() &&
      !ranks::any(std::any_of(leaves.begin(), leaves.end(), [&](const Leaf& leaf) {
        return !leaf.data_set() || !leaf.data_set()->GetCellData()->HasArray(arrays[0].c_str());
      }));
  return cells_have_them && (table_.uses_cells || !missing_arrays(leaves, arrays).empty())
             ? cell_samples(leaves)
             : leaves;
}

/// The arrays PC1, PC2 and so on or, if data sets have none, the positions on the flat geometry.
Mapping::Query Mapping::places_in(const std::vector<Leaf>& leaves) const {
  Names names = coordinate_names(table_.model);
  Query query{holders_of({names.front()}, leaves), {}, Direction::inverse, size_of(names), {}};
  const bool lacks_height =
      table_.model.ground && !missing_arrays(query.leaves, {names.back()}).empty();
  names.resize(names.size() - (lacks_height ? 1 : 0));
  if (!has_data_sets(leaves) || missing_arrays(query.leaves, names).empty()) {
    query.blocks = read_arrays(query.leaves, names, std::vector<int>(names.size(), 1), false);
    for (Block& block : query.blocks) {
      if (lacks_height) {
        block.emplace_back(to_array("", Vector::Zero(block[0]->GetNumberOfTuples())));
      }
    }
    return query;
  }
  query.leaves = leaves;
  query.blocks = read_arrays(leaves, {array_name::original_position}, {3}, true);
  query.axes = std::min<Index>(query.axes, 3);
  for (Block& block : query.blocks) {
    const Matrix offsets = view_of({block}).read_all().rowwise() - table_.origin;
    block = {to_array("", offsets.leftCols(query.axes))};
  }
  return query;
}

Mapping::Query Mapping::query_to_invert(const std::vector<Leaf>& leaves, Given given) const {
  require_invertible(table_.model);
  if (given == Given::places) {
    return places_in(leaves);
  }
  const auto parameters = std::make_shared<Parameters>(shared_parameters(table_, leaves));
  std::vector<Block> blocks = read_arrays(leaves, parameters->names, parameters->widths, false);
  for (Block& block : blocks) {
    block = {to_array("", parameters->scaled(view_of({block})))};
  }
  return {leaves, blocks, Direction::inverse, parameters->mean.size(), parameters};
}

Mapped Mapping::map(const Features& rows, const Query& query, const Progress& progress) {
  constexpr double preparation = 0.3;
  const Names parameter_names = query.parameters ? query.parameters->names : Names();
  Mapped mapped;
  ranks::agree_on_failure([&] {
    if (rows.rows() == 0) {
      return;
    }
    if (!mapper_ || query.direction != direction_ || query.axes != model_.coordinates.cols() ||
        parameter_names != parameter_names_) {
      mapper_.reset();
      model_ = query.parameters ? query.parameters->model : table_.model;
      model_.coordinates.conservativeResize(Eigen::NoChange, query.axes);
      direction_ = query.direction;
      parameter_names_ = parameter_names;
      mapper_ = std::make_unique<Mapper>(model_, direction_, progress.part(0, preparation));
    }
    mapped = mapper_->map(rows, progress.part(preparation, 1));
  });
  return mapped;
}

Names Mapping::forward(const Job& job, Points points) {
  const Index axes = table_.model.coordinates.cols();
  const Names arrays(table_.names.begin() + (table_.uses_coordinates ? 1 : 0), table_.names.end());
  Query query{holders_of(arrays, job.leaves), {}, Direction::forward, axes, {}};
  if (points == Points::move && ranks::any(!query.leaves.empty() && query.leaves[0].cells_of)) {
    throw InputError(
        "The features are on the Input's cells, so Move Points has no place for its points.");
  }
  query.blocks = read_arrays(query.leaves, table_.names, table_.widths,
                             has_data_sets(query.leaves) && table_.uses_coordinates);
  const Features rows =
      view_of(query.blocks, arrays.empty() ? std::vector<Id>() : blanked_rows(query.leaves));
  const Mapped mapped = map(rows, query, job.progress);
  ResultLayout layout{
      coordinate_names(table_.model), std::vector<int>(axes, 1), points == Points::move, {}};
  layout.shown_axes = table_.model.ground && !table_.model.ground->keeps_height ? 2 : 3;
  if (points == Points::move) {
    layout.shift = table_.origin;
  }
  ranks::agree_on_failure(
      [&] { fill_mapped(job.input, query.leaves, mapped, layout, job.output); });
  return missing_warning(mapped, size_of(rows.hidden_rows()));
}

Names Mapping::inverse(const Job& job, Given given) {
  const Query query = query_to_invert(job.leaves, given);
  const Mapped mapped = map(view_of(query.blocks), query, job.progress);
  ResultLayout layout{table_.names, table_.widths, true, {}};
  if (table_.uses_coordinates) {
    layout.shift = Eigen::RowVector3d::Zero();
  }
  ranks::agree_on_failure(
      [&] { fill_mapped(job.input, query.leaves, mapped, layout, job.output); });
  name_parameters(query.parameters.get(), job.output);
  return missing_warning(mapped);
}

Names Mapping::onto_reference(const Job& job, Given given, vtkDataObject* reference, Index sample) {
  const Query query = query_to_invert(job.leaves, given);
  const ranks::Share rows = ranks::share(row_count(query.leaves));
  if (sample < 0 || sample >= rows.total) {
    throw InputError("Sample is " + std::to_string(sample) + ", but must be from 0 to " +
                     std::to_string(rows.total - 1) + ".");
  }
  std::vector<double> place;
  if (const Index row = sample - rows.before; row >= 0 && row < row_count(query.leaves)) {
    place.resize(query.axes);
    view_of(query.blocks).read({row, 1, 0, query.axes}, place.data());
  }
  place = ranks::concatenate(place);
  Features one;
  one.add_block(ranks::own() == 0 ? 1 : 0, {FeatureArray::view(place.data(), query.axes)});
  const Mapped mapped = map(one, query, job.progress);
  ranks::agree_on_failure([&] {
    if (ranks::own() == 0) {
      fill_reference(reference, mapped, table_, job.output);
    }
  });
  name_parameters(query.parameters.get(), job.output);
  return missing_warning(mapped);
}

}  // namespace manifold::model
