#include "views.h"

#include <cstring>

#include "core/base/errors.h"
#include "core/base/subset.h"

namespace manifold::binding {
namespace {

/// NumPy's strides are in bytes, and its values need not be aligned.
template <class Value>
FeatureArray strided_view(const pybind11::array& values, Index first_column, Index width) {
  const Index row_step = values.strides(0);
  const Index column_step = values.strides(1);
  const char* start = static_cast<const char*>(values.data()) + first_column * column_step;
  const auto read = [=](const Window& window, double* out, Index stride) {
    const char* corner = start + window.first_row * row_step + window.first_column * column_step;
    const auto copy = [&](Index row, Index column, Index step) {
      Value value = 0;
      std::memcpy(&value, corner + row * row_step + column * step, sizeof(Value));
      out[row * stride + column] = value;
    };
    if (column_step == sizeof(Value)) {
      for (Index row = 0; row < window.rows; ++row) {
        for (Index column = 0; column < window.columns; ++column) {
          copy(row, column, sizeof(Value));
        }
      }
      return;
    }
    // A data frame's values lie column after column.
    for (Index column = 0; column < window.columns; ++column) {
      for (Index row = 0; row < window.rows; ++row) {
        copy(row, column, column_step);
      }
    }
  };
  return {width, read, Eigen::NumTraits<Value>::epsilon()};
}

void require_matrix(const pybind11::array& values) {
  if (values.ndim() != 2 || !(pybind11::isinstance<pybind11::array_t<float>>(values) ||
                              pybind11::isinstance<pybind11::array_t<double>>(values))) {
    throw InputError("The features must be a matrix of float32 or float64.");
  }
}

}  // namespace

Features view_of(const pybind11::array& values) {
  require_matrix(values);
  return view_of(values, all_ids(values.shape(1)));
}

Features view_of(const pybind11::array& values, const std::vector<Id>& columns) {
  require_matrix(values);
  const auto view = values.itemsize() == sizeof(float) ? strided_view<float> : strided_view<double>;
  std::vector<FeatureArray> runs;
  for (Index begin = 0, end = 1; begin < size_of(columns); begin = end++) {
    while (end < size_of(columns) && columns[end] - Index{1} == columns[end - 1]) {
      ++end;
    }
    if (columns[begin] < 0 || columns[end - 1] >= values.shape(1)) {
      throw InputError("The features lack a column that the model uses.");
    }
    runs.push_back(view(values, columns[begin], end - begin));
  }
  Features features;
  features.add_block(values.shape(0), std::move(runs));
  return features;
}

}  // namespace manifold::binding
