#include "snapshots/rows.h"

#include <cstring>
#include <limits>
#include <utility>

#include "core/base/errors.h"
#include "core/base/memory.h"
#include "snapshots/wide_array.h"

namespace manifold::snapshots {
namespace {

using namespace support;

constexpr const char* size_advice = "Use fewer snapshots, or resample or crop them first.";

/// VTK counts components in an int.
int checked_width(Index width) {
  if (width > std::numeric_limits<int>::max()) {
    throw InputError("A snapshot has " + std::to_string(width) + " values; the limit is " +
                     std::to_string(std::numeric_limits<int>::max()) + ". " + size_advice);
  }
  return static_cast<int>(width);
}

/// The same memory, in tuples of another width.
vtkSmartPointer<vtkDataArray> reshaped(vtkAbstractArray* values, int width) {
  auto view = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(values->GetDataType()));
  view->SetVoidArray(values->GetVoidPointer(0), values->GetNumberOfValues(), /*save=*/1);
  view->SetNumberOfComponents(width);
  return view;
}

Index value_count(const BlockValues& snapshot) {
  Index count = 0;
  for (const Array& part : snapshot.parts) {
    count += part->GetNumberOfValues();
  }
  return count;
}

/// Equal for snapshots whose values correspond.
std::string describe_size(const BlockValues& snapshot) {
  const int components = snapshot.parts[0]->GetNumberOfComponents();
  std::string size = std::to_string(value_count(snapshot) / components);
  if (const auto& grid = snapshot.dimensions) {
    size = std::to_string((*grid)[0]) + " x " + std::to_string((*grid)[1]) + " x " +
           std::to_string((*grid)[2]);
  }
  return size + " values" +
         (components > 1 ? " of " + std::to_string(components) + " components" : "");
}

}  // namespace

void SnapshotRows::require_values(const BlockValues& snapshot, const std::string& label) const {
  if (value_count(snapshot) == 0) {
    throw InputError("The array " + in_quotes(source_.name) + " has no values in " + label + ".");
  }
}

void SnapshotRows::allocate(int type, Index width) {
  require_memory(static_cast<double>(rows_) * static_cast<double>(width) *
                     vtkAbstractArray::GetDataTypeSize(type),
                 "A table of " + std::to_string(rows_) + " snapshots with " +
                     std::to_string(width) + " values each",
                 size_advice);
  const auto values = new_wide_array(type);
  values->SetNumberOfComponents(checked_width(width));
  values->SetNumberOfTuples(rows_);
  if (values_) {
    reshaped(values, 1)->InsertTuples(0, next_row_ * width, 0, reshaped(values_, 1));
  }
  values_ = values;
}

void SnapshotRows::add(const BlockValues& snapshot, const std::string& label) {
  require_values(snapshot, label);
  const Index width = value_count(snapshot);
  if (next_row_ == 0) {
    allocate(snapshot.parts[0]->GetDataType(), width);
    components_ = snapshot.parts[0]->GetNumberOfComponents();
    dimensions_ = snapshot.dimensions;
    first_label_ = label;
    first_size_ = describe_size(snapshot);
  }
  if (width != values_->GetNumberOfComponents() ||
      components_ != snapshot.parts[0]->GetNumberOfComponents() ||
      (dimensions_ && snapshot.dimensions && dimensions_ != snapshot.dimensions)) {
    throw InputError("The snapshots differ in size: " + label + " has " + describe_size(snapshot) +
                     ", but " + first_label_ + " has " + first_size_ +
                     ". Resample them onto one grid first.");
  }
  if (next_row_ > 0 && !varies_) {
    varies_ = !equals_first(snapshot);
    if (!varies_) {
      ++next_row_;
      ++unwritten_;
      return;
    }
    write_repeats();
  }
  Index start = next_row_++ * width;
  for (const Array& part : snapshot.parts) {
    if (part->GetDataType() != values_->GetDataType() && values_->GetDataType() != VTK_DOUBLE) {
      allocate(VTK_DOUBLE, width);
    }
    reshaped(values_, 1)->InsertTuples(start, part->GetNumberOfValues(), 0, reshaped(part, 1));
    start += part->GetNumberOfValues();
  }
}

void SnapshotRows::add_slices(const BlockValues& stack) {
  require_values(stack, "the image");
  auto* values = vtkDataArray::SafeDownCast(stack.parts[0]);
  components_ = values->GetNumberOfComponents();
  dimensions_ = {(*stack.dimensions)[0], (*stack.dimensions)[1], 1};
  values_ = new_wide_array(values->GetDataType());
  values_->ShallowCopy(values);
  values_->SetNumberOfComponents(checked_width(values->GetNumberOfValues() / rows_));
  const Index row_bytes = Index{values_->GetNumberOfComponents()} * values_->GetDataTypeSize();
  const auto* first = static_cast<const char*>(values_->GetVoidPointer(0));
  varies_ = std::memcmp(first, first + row_bytes, (rows_ - 1) * row_bytes) != 0;
}

bool SnapshotRows::equals_first(const BlockValues& snapshot) const {
  const auto* first = static_cast<const char*>(values_->GetVoidPointer(0));
  return std::all_of(snapshot.parts.begin(), snapshot.parts.end(), [&](const Array& part) {
    const Index size = part->GetNumberOfValues() * part->GetDataTypeSize();
    return part->GetDataType() == values_->GetDataType() &&
           std::memcmp(std::exchange(first, first + size), part->GetVoidPointer(0), size) == 0;
  });
}

void SnapshotRows::write_repeats() {
  for (; unwritten_ > 0; --unwritten_) {
    values_->SetTuple(unwritten_, 0, values_);
  }
}

bool SnapshotRows::is_real() const { return snapshots::is_real(values_); }

double SnapshotRows::bytes() const {
  return values_ ? static_cast<double>(values_->GetNumberOfValues()) * values_->GetDataTypeSize()
                 : 0;
}

vtkDataArray* SnapshotRows::values() {
  write_repeats();
  values_->SetName(source_.name.c_str());
  return values_;
}

}  // namespace manifold::snapshots
