#include "model/mapping.h"

#include <vtkFieldData.h>

#include "model/mapped_output.h"
#include "parallel/ranks.h"
#include "parallel/reporting.h"

namespace manifold::model {
namespace {

using namespace support;

/// No two arrays share a time, so these tell the arrays apart as well.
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

bool has_points(const std::vector<Leaf>& leaves) {
  return ranks::any(!leaves.empty() && leaves.front().data_set());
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

struct Places {
  std::vector<Block> blocks;
  /// At most 3 if they come from the positions of points.
  Index axes = 0;
};

/// The arrays PC1, PC2 and so on or, if data sets have none, the positions on the flat geometry.
Places places_to_map(const std::vector<Leaf>& leaves, const ModelTable& table) {
  if (table.model.distance.metric == Metric::precomputed) {
    throw InputError(
        "The Model was fitted on Precomputed distances, so it has no features to map back to.");
  }
  const Index axes = table.model.coordinates.cols();
  Names names = coordinate_names(table.model);
  const bool lacks_height = table.model.ground && !missing_arrays(leaves, {names.back()}).empty();
  names.resize(names.size() - (lacks_height ? 1 : 0));
  if (!has_points(leaves) || missing_arrays(leaves, names).empty()) {
    Places places{read_arrays(leaves, names, std::vector<int>(names.size(), 1), false), axes};
    for (Block& block : places.blocks) {
      if (lacks_height) {
        block.emplace_back(to_array("", Vector::Zero(block[0]->GetNumberOfTuples())));
      }
    }
    return places;
  }
  Places places{read_arrays(leaves, {array_name::original_position}, {3}, true),
                std::min<Index>(axes, 3)};
  for (Block& block : places.blocks) {
    const Matrix offsets = view_of({block}).read_all().rowwise() - table.origin;
    block = {to_array("", offsets.leftCols(places.axes))};
  }
  return places;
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

Mapped Mapping::map(const Features& rows, Direction direction, Index axes,
                    const Progress& progress) {
  constexpr double preparation = 0.3;
  Mapped mapped;
  ranks::agree_on_failure([&] {
    if (rows.rows() == 0) {
      return;
    }
    if (!mapper_ || direction != direction_ || axes != model_.coordinates.cols()) {
      mapper_.reset();
      model_ = table_.model;
      model_.coordinates.conservativeResize(Eigen::NoChange, axes);
      direction_ = direction;
      mapper_ = std::make_unique<Mapper>(model_, direction, progress.part(0, preparation));
    }
    mapped = mapper_->map(rows, progress.part(preparation, 1));
  });
  return mapped;
}

Names Mapping::forward(const Job& job, Points points) {
  const Index axes = table_.model.coordinates.cols();
  const std::vector<Block> blocks = read_arrays(job.leaves, table_.names, table_.widths,
                                                has_points(job.leaves) && table_.uses_coordinates);
  const bool uses_arrays = size_of(table_.names) > (table_.uses_coordinates ? 1 : 0);
  const Features rows = view_of(blocks, uses_arrays ? blanked_rows(job.leaves) : std::vector<Id>());
  const Mapped mapped = map(rows, Direction::forward, axes, job.progress);
  ResultLayout layout{
      coordinate_names(table_.model), std::vector<int>(axes, 1), points == Points::move, {}};
  layout.shown_axes = table_.model.ground && !table_.model.ground->keeps_height ? 2 : 3;
  if (points == Points::move) {
    layout.shift = table_.origin;
  }
  ranks::agree_on_failure([&] { fill_mapped(job.input, job.leaves, mapped, layout, job.output); });
  return missing_warning(mapped, size_of(rows.hidden_rows()));
}

Names Mapping::inverse(const Job& job) {
  const Places places = places_to_map(job.leaves, table_);
  const Mapped mapped = map(view_of(places.blocks), Direction::inverse, places.axes, job.progress);
  ResultLayout layout{table_.names, table_.widths, true, {}};
  if (table_.uses_coordinates) {
    layout.shift = Eigen::RowVector3d::Zero();
  }
  ranks::agree_on_failure([&] { fill_mapped(job.input, job.leaves, mapped, layout, job.output); });
  return missing_warning(mapped);
}

Names Mapping::onto_reference(const Job& job, vtkDataObject* reference, Index sample) {
  const Places places = places_to_map(job.leaves, table_);
  const ranks::Share rows = ranks::share(row_count(job.leaves));
  if (sample < 0 || sample >= rows.total) {
    throw InputError("Sample is " + std::to_string(sample) + ", but must be from 0 to " +
                     std::to_string(rows.total - 1) + ".");
  }
  std::vector<double> place;
  if (const Index row = sample - rows.before; row >= 0 && row < row_count(job.leaves)) {
    place.resize(places.axes);
    view_of(places.blocks).read({row, 1, 0, places.axes}, place.data());
  }
  place = ranks::concatenate(place);
  Features query;
  query.add_block(ranks::own() == 0 ? 1 : 0, {FeatureArray::view(place.data(), places.axes)});
  const Mapped mapped = map(query, Direction::inverse, places.axes, job.progress);
  ranks::agree_on_failure([&] {
    if (ranks::own() == 0) {
      fill_reference(reference, mapped, table_, job.output);
    }
  });
  return missing_warning(mapped);
}

}  // namespace manifold::model
