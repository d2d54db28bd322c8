#include "snapshots/columns.h"

#include <vtkDataSetAttributes.h>
#include <vtkIntArray.h>
#include <vtkTable.h>

#include "core/base/errors.h"
#include "core/base/memory.h"

namespace manifold::snapshots {
namespace {

using namespace support;

/// Returns the name that it got.
std::string add_under_free_name(vtkTable* table, vtkAbstractArray* column) {
  std::string name = unused_name(column->GetName(), table->GetRowData());
  column->SetName(name.c_str());
  table->AddColumn(column);
  return name;
}

void add_wide_columns(const std::vector<SnapshotRows*>& columns, vtkTable* table) {
  Names names;
  Names places;
  std::vector<int> components;
  std::vector<int> dimensions;
  for (SnapshotRows* column : columns) {
    names.push_back(add_under_free_name(table, column->values()));
    places.emplace_back(column->source().place_name());
    components.push_back(column->components());
    if (const auto& grid = column->dimensions()) {
      dimensions.insert(dimensions.end(), grid->begin(), grid->end());
    }
  }
  vtkFieldData* fields = table->GetFieldData();
  fields->AddArray(to_text_array(field::array, names));
  fields->AddArray(to_text_array(field::association, places));
  fields->AddArray(to_array<vtkIntArray>(field::components, as_column(components)));
  if (dimensions.size() == 3 * columns.size()) {
    fields->AddArray(to_array<vtkIntArray>(field::dimensions, as_column(dimensions)));
  }
}

}  // namespace

SnapshotColumns::SnapshotColumns(const Sources& sources, Index rows)
    : are_on_trial_(sources.are_on_trial) {
  for (const SourceArray& source : sources.arrays) {
    columns_.emplace_back(std::in_place, source, rows);
  }
}

void SnapshotColumns::add(std::size_t source, const std::function<void(SnapshotRows&)>& work) {
  std::optional<SnapshotRows>& column = columns_[source];
  if (!column) {
    return;
  }
  const bool had_varied = column->varies();
  try {
    work(*column);
  } catch (const InputError& failure) {
    if (!are_on_trial_ || source == 0) {
      throw;
    }
    warnings_.push_back(in_quotes(column->source().name) + " is left out. " + failure.what());
    column.reset();
    return;
  }
  if (column->varies() && !had_varied) {
    double bytes = 0;
    for (const auto& other : columns_) {
      bytes += other && (other->varies() || !are_on_trial_) ? other->bytes() : 0;
    }
    require_memory(bytes, "A table of all these fields", "Choose fewer under Arrays.");
  }
}

std::vector<SnapshotRows*> SnapshotColumns::chosen() {
  std::vector<SnapshotRows*> chosen;
  for (auto& column : columns_) {
    if (column && (!are_on_trial_ || (column->is_real() && column->varies()))) {
      chosen.push_back(&*column);
    }
  }
  if (auto& first = columns_.front(); first && chosen.empty()) {
    chosen.push_back(&*first);
  }
  return chosen;
}

Names SnapshotColumns::fill(const Arrays& labels, const Arrays& run_labels, vtkTable* table) {
  Names label_names;
  for (const Array& label : labels) {
    label_names.push_back(add_under_free_name(table, label));
  }
  const std::vector<SnapshotRows*> columns = chosen();
  add_wide_columns(columns, table);
  for (const Array& label : run_labels) {
    label_names.push_back(add_under_free_name(table, label));
  }
  table->GetFieldData()->AddArray(to_text_array(array_name::label_columns, label_names));

  const SourceArray& first = columns.front()->source();
  if (table->GetNumberOfRows() == 1) {
    warnings_.emplace_back(
        "The input has only one time step, block or slice, so the table has one row.");
  } else if (std::none_of(columns.begin(), columns.end(), std::mem_fn(&SnapshotRows::varies))) {
    warnings_.push_back(
        in_quotes(first.name) + " is the same in every snapshot. Choose other Arrays" +
        (first.place == SourceArray::Place::coordinates ? "." : ", or Use Coordinates."));
  }
  return warnings_;
}

}  // namespace manifold::snapshots
