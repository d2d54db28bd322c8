#include "model/mapped_output.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkTable.h>
#include <vtkUnsignedCharArray.h>

#include <numeric>

#include "arrays/wide_columns.h"
#include "output/cell_output.h"
#include "parallel/ranks.h"
#include "snapshots/source_array.h"

namespace manifold::model {
namespace {

using namespace support;
using Place = snapshots::SourceArray::Place;

constexpr const char* distance_name = "OffManifoldDistance";
constexpr const char* flag_name = "OffManifold";

Arrays remoteness_arrays(const Remoteness& remoteness, Index first, Index count) {
  return {to_array(distance_name, remoteness.distances.segment(first, count)),
          to_array<vtkUnsignedCharArray>(flag_name,
                                         as_column(remoteness.is_off).segment(first, count))};
}

/// The leaf's cells and arrays on the given points.
DataObject moved(const Leaf& leaf, vtkDataArray* positions) {
  const auto data = uncut_shell(leaf);
  set_points(data, positions);
  return data;
}

/// A filter that follows takes the results as its features, not a mix of them and their source.
void mark_labels(vtkTable* table, const Names& results) {
  const vtkSmartPointer<vtkTable> whole = with_wide_columns(table);
  Names labels;
  for (vtkIdType column = 0; column < whole->GetNumberOfColumns(); ++column) {
    const char* name = whole->GetColumnName(column);
    if (name && !contains(results, name)) {
      labels.emplace_back(name);
    }
  }
  table->GetFieldData()->AddArray(to_text_array(array_name::label_columns, labels));
}

/// A result takes the place of a column with its name, whether that is shown or stowed.
void add_columns(vtkTable* table, const Arrays& results) {
  vtkDataSetAttributes* shown = table->GetRowData();
  const vtkSmartPointer<vtkDataSetAttributes> others = take_stowed(table);
  for (const Array& result : results) {
    add_result(shown->HasArray(result->GetName()) ? shown : others.Get(), result);
  }
  const RowHome home = ranks::count() == 1 ? RowHome::first_rank : RowHome::own_rank;
  for (int index = 0; index < others->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* column = others->GetAbstractArray(index);
    add_column(table, renamed(column, unused_name(column->GetName(), shown)), home);
  }
}

DataObject with_results(const Leaf& leaf, const Mapped& mapped, const ResultLayout& layout) {
  const auto values = mapped.values.middleRows(leaf.first_row, leaf.rows);
  // The results of cells leave the points where they are.
  const bool may_move = leaf.data_set() && layout.may_move;
  Leaf result{leaf.source(), leaf.flat_index, 0,
              leaf.source()->GetNumberOfElements(vtkDataObject::POINT)};
  if (may_move && layout.shift && !leaf.cells_of) {
    const Index shown = std::min(layout.shown_axes, values.cols());
    Matrix positions = layout.shift->replicate(leaf.rows, 1);
    positions.leftCols(shown) += values.leftCols(shown);
    result.data = moved(result, to_array("Points", positions));
  } else if (may_move) {
    result.data = moved(result, coordinates_of(result.data_set()));
  } else {
    result.data = shallow_copy(result.data);
  }
  Arrays arrays;
  Index column = 0;
  for (std::size_t index = 0; index < layout.names.size(); ++index) {
    arrays.emplace_back(
        to_array(layout.names[index], values.middleCols(column, layout.widths[index])));
    column += layout.widths[index];
  }
  const Arrays remoteness = remoteness_arrays(mapped.remoteness, leaf.first_row, leaf.rows);
  arrays.insert(arrays.end(), remoteness.begin(), remoteness.end());
  if (auto* table = vtkTable::SafeDownCast(result.data)) {
    add_columns(table, arrays);
    mark_labels(table, layout.names);
  } else {
    for (const Array& array : arrays) {
      add_result(result.data->GetAttributes(leaf.association()), array);
    }
  }
  return result.data;
}

void fill(vtkDataObject* input, const std::vector<Leaf>& leaves,
          const std::vector<DataObject>& parts, vtkDataObject* output) {
  if (output->IsA("vtkCompositeDataSet")) {
    fill_composite(input, leaves, parts, output);
  } else if (!parts.empty()) {
    output->ShallowCopy(parts.front());
  }
}

/// Where the values of one feature array go on a reference.
struct Target {
  snapshots::SourceArray array;
  int components = 1;
  RowVector values;

  [[nodiscard]] int attribute_type(const Leaf& leaf) const {
    if (!leaf.data_set()) {
      return vtkDataObject::ROW;
    }
    return array.place == Place::cells ? vtkDataObject::CELL : vtkDataObject::POINT;
  }
  [[nodiscard]] Index tuples(const Leaf& leaf) const {
    return leaf.data->GetNumberOfElements(attribute_type(leaf));
  }
};

/// Without a record of the snapshots, the features are one value for each point.
std::vector<Target> targets_of(const ModelTable& table, const RowVector& features) {
  if (table.snapshots.empty()) {
    return {
        {{Place::points, table.names.size() == 1 ? table.names.front() : "Features"}, 1, features}};
  }
  std::vector<Target> targets;
  for (const auto& [name, association, components] : table.snapshots) {
    const auto width =
        table.widths.begin() +
        (std::find(table.names.begin(), table.names.end(), name) - table.names.begin());
    targets.push_back(
        {{Place::points, name},
         components,
         features.segment(std::accumulate(table.widths.begin(), width, Index{0}), *width)});
    for (const Place place : {Place::cells, Place::rows, Place::coordinates}) {
      if (association == snapshots::SourceArray{place}.place_name()) {
        targets.back().array.place = place;
      }
    }
  }
  return targets;
}

/// A snapshot leaves out the blocks that lack its array, so those are passed over if others have
/// it.
std::vector<Index> tuples_taken(const std::vector<Leaf>& leaves, const Target& target) {
  const auto has_array = [&](const Leaf& leaf) { return target.array.find(leaf) != nullptr; };
  const bool is_known = std::any_of(leaves.begin(), leaves.end(), has_array);
  std::vector<Index> counts;
  counts.reserve(leaves.size());
  for (const Leaf& leaf : leaves) {
    counts.push_back(!is_known || has_array(leaf) ? target.tuples(leaf) : 0);
  }
  return counts;
}

Index slices_of(vtkDataObject* reference, const Target& target) {
  auto* image = vtkImageData::SafeDownCast(reference);
  return image ? image->GetDimensions()[2] - (target.array.place == Place::cells ? 1 : 0) : 1;
}

/// `parts` are copies of the reference's `leaves`.
void put_field(const Target& target, vtkDataObject* reference, const std::vector<Leaf>& leaves,
               const std::vector<DataObject>& parts) {
  RowVector values = target.values;
  const std::vector<Index> counts = tuples_taken(leaves, target);
  const Index room = as_column(counts).sum() * target.components;
  // An image stack shows the picture on every slice, since its extent is announced beforehand.
  if (const Index slices = slices_of(reference, target); room == slices * values.size()) {
    values = values.replicate(1, slices).eval();
  }
  if (room != values.size()) {
    throw InputError("The Reference has room for " + std::to_string(room) + " values on its " +
                     (target.array.place == Place::cells ? "cells" : "points") +
                     ", but a sample of the Model has " + std::to_string(values.size()) + " in " +
                     in_quotes(target.array.name) + ".");
  }
  const double* next = values.data();
  for (std::size_t index = 0; index < leaves.size(); ++index) {
    const DataObject& part = parts[index];
    if (counts[index] == 0) {
      continue;
    }
    const auto array = to_array(target.array.name,
                                Eigen::Map<const Matrix>(next, counts[index], target.components));
    next += array->GetNumberOfValues();
    auto* shape = vtkPointSet::SafeDownCast(part);
    if (shape && target.array.place == Place::coordinates && target.components == 3) {
      set_points(shape, array);
    } else {
      vtkDataSetAttributes* attributes = part->GetAttributes(target.attribute_type(leaves[index]));
      attributes->AddArray(array);
      attributes->SetActiveScalars(array->GetName());
    }
  }
}

}  // namespace

void fill_mapped(vtkDataObject* input, const std::vector<Leaf>& leaves, const Mapped& mapped,
                 const ResultLayout& layout, vtkDataObject* output) {
  std::vector<DataObject> parts;
  parts.reserve(leaves.size());
  for (const Leaf& leaf : leaves) {
    parts.push_back(with_results(leaf, mapped, layout));
  }
  fill(input, leaves, parts, output);
}

void fill_reference(vtkDataObject* reference, const Mapped& mapped, const ModelTable& table,
                    vtkDataObject* output) {
  const std::vector<Leaf> leaves = leaves_of(reference);
  std::vector<DataObject> parts;
  parts.reserve(leaves.size());
  for (const Leaf& leaf : leaves) {
    parts.push_back(shallow_copy(leaf.data));
  }
  // Backwards, so that the first field is the active one.
  const std::vector<Target> targets = targets_of(table, mapped.values.row(0));
  for (auto target = targets.rbegin(); target != targets.rend(); ++target) {
    put_field(*target, reference, leaves, parts);
  }
  fill(reference, leaves, parts, output);
  for (const Array& array : remoteness_arrays(mapped.remoteness, 0, 1)) {
    output->GetFieldData()->AddArray(array);
  }
}

}  // namespace manifold::model
