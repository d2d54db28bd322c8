#include "snapshots/run_labels.h"

#include <vtkDataArrayRange.h>
#include <vtkFieldData.h>

#include <cmath>

#include "parallel/ranks.h"

namespace manifold::snapshots {

using namespace support;

void RunLabels::add(int snapshot, vtkFieldData* fields) {
  // As many as a tensor has.
  constexpr Index most_numbers = 9;
  for (int index = 0; fields && index < fields->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* array = fields->GetAbstractArray(index);
    const std::string name = array->GetName() ? array->GetName() : "";
    const Index count = array->GetNumberOfValues();
    if (name.empty() || is_internal(name) || contains(passed_over_, name)) {
      continue;
    }
    if (auto* numbers = vtkDataArray::SafeDownCast(array);
        numbers && count > 0 && count <= most_numbers) {
      const auto range = vtk::DataArrayValueRange(numbers);
      values_[name].emplace(snapshot, Value{{range.cbegin(), range.cend()}, ""});
    } else if (count == 1) {
      values_[name].emplace(snapshot, Value{{}, array->GetVariantValue(0).ToString()});
    }
  }
}

RunLabels::Values RunLabels::of_all_ranks() const {
  struct Entry {
    int snapshot;
    Index count;
  };
  std::vector<Entry> entries;
  std::vector<double> numbers;
  Names texts;
  for (const auto& [name, of_snapshots] : values_) {
    for (const auto& [snapshot, value] : of_snapshots) {
      entries.push_back({snapshot, size_of(value.numbers)});
      numbers.insert(numbers.end(), value.numbers.begin(), value.numbers.end());
      texts.insert(texts.end(), {name, value.text});
    }
  }
  numbers = ranks::concatenate(numbers);
  texts = ranks::concatenate(texts);
  Values all;
  auto number = numbers.begin();
  auto text = texts.begin();
  for (const auto& [snapshot, count] : ranks::concatenate(entries)) {
    all[text[0]].emplace(snapshot, Value{{number, number + count}, text[1]});
    number += count;
    text += 2;
  }
  return all;
}

Arrays RunLabels::columns(const std::vector<int>& snapshots) const {
  Arrays columns;
  for (const auto& [name, of_snapshots] : of_all_ranks()) {
    const Index width = size_of(of_snapshots.begin()->second.numbers);
    Matrix numbers = Matrix::Constant(size_of(snapshots), width, NAN);
    Names texts(snapshots.size());
    for (Index row = 0; row < numbers.rows(); ++row) {
      const auto found = of_snapshots.find(snapshots[row]);
      if (found != of_snapshots.end() && size_of(found->second.numbers) == width) {
        numbers.row(row) = as_column(found->second.numbers).transpose();
        texts[row] = found->second.text;
      }
    }
    columns.push_back(width > 0 ? Array(to_array(name, numbers))
                                : Array(to_text_array(name.c_str(), texts)));
  }
  return columns;
}

}  // namespace manifold::snapshots
