#include "model/mapping.h"

#include <vtkFieldData.h>

#include "model/mapped_output.h"
#include "model/queries.h"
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
  const std::vector<Block> blocks = features_to_map(job.leaves, table_);
  const bool uses_arrays = size_of(table_.names) > (table_.uses_coordinates ? 1 : 0);
  const Features rows = view_of(blocks, uses_arrays ? blanked_rows(job.leaves) : std::vector<Id>());
  const Mapped mapped = map(rows, Direction::forward, axes, job.progress);
  ResultLayout layout{axis_names(axes), std::vector<int>(axes, 1), points == Points::move, {}};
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
