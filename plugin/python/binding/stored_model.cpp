#include "stored_model.h"

#include <pybind11/eigen.h>
#include <pybind11/stl.h>

#include "core/api/model_reading.h"
#include "core/base/subset.h"
#include "running.h"
#include "views.h"

namespace manifold::binding {
namespace {

namespace py = pybind11;

namespace row_field {
constexpr const char* features = "Features";
constexpr const char* columns = "UsedColumns";
/// With the height last, for the map of a surface.
constexpr const char* coordinates = "Coordinates";
constexpr const char* components = "Components";
}  // namespace row_field

class StoredFields : public FieldReader {
 public:
  explicit StoredFields(const py::dict& stored)
      : FieldReader("Fit the estimator again."), stored_(stored) {}

  template <class Value>
  [[nodiscard]] Value get(const char* name) const {
    py::detail::make_caster<Value> value;
    if (!stored_.contains(name) || !value.load(stored_[name], true)) {
      reject(name);
    }
    return py::detail::cast_op<Value>(std::move(value));
  }

 private:
  [[nodiscard]] Names stored_texts(const char* name) const override { return get<Names>(name); }

  [[nodiscard]] std::vector<double> stored_numbers(const char* name) const override {
    const auto values = get<Matrix>(name);
    return {values.data(), values.data() + values.size()};
  }

  const py::dict& stored_;
};

/// A sample's id is its row.
SampleIdColumn row_ids(Index rows) { return SampleIdColumn::LinSpaced(rows, 0, rows - 1); }

}  // namespace

py::dict store_model(const py::array& features, const std::vector<Id>& columns,
                     const Outcome& outcome, const StoredDistance& distance) {
  const Index rows = outcome.coordinates.rows();
  py::dict stored;
  for (ModelField& field : model_fields(outcome, distance, row_ids(rows))) {
    stored[field.name] = py::cast(std::move(field.values));
  }
  Matrix coordinates = outcome.coordinates;
  if (outcome.ground) {
    coordinates.conservativeResize(rows, 3);
    coordinates.col(2) = outcome.heights;
  }
  stored[row_field::features] = features;
  stored[row_field::columns] = columns;
  stored[row_field::coordinates] = std::move(coordinates);
  stored[row_field::components] = py::array_t<Id>(rows, outcome.components.data());
  return stored;
}

void require_known_format(const py::dict& stored) { read_format(StoredFields(stored)); }

StoredMapper::StoredMapper(const py::dict& stored, Direction direction, int threads)
    : direction_(direction) {
  const StoredFields fields(stored);
  model_.ground = read_ground(fields);
  features_ = fields.get<py::array>(row_field::features);
  columns_ = fields.get<std::vector<Id>>(row_field::columns);
  model_.features = view_of(features_, columns_);
  model_.coordinates = fields.get<Matrix>(row_field::coordinates);
  model_.components = fields.get<Vector>(row_field::components);
  const Index rows = model_.features.rows();
  const Index axes = model_.coordinates.cols();
  if (rows == 0 || columns_.empty() || model_.components.size() != rows) {
    fields.reject(row_field::features);
  }
  if (model_.coordinates.rows() != rows || axes == 0 || (model_.ground && axes != 3)) {
    fields.reject(row_field::coordinates);
  }
  complete_model(fields, std::vector<int>(columns_.size(), 1), row_ids(rows).cast<double>(),
                 model_);
  run_released(threads,
               [&](const Progress& progress) { mapper_.emplace(model_, direction, progress); });
}

std::pair<Matrix, Names> StoredMapper::map(const py::array& rows, int threads) const {
  const bool is_forward = direction_ == Direction::forward;
  const Index axes = model_.coordinates.cols() - (model_.ground ? 1 : 0);
  const Index width = features_.shape(1);
  Features given = view_of(rows);
  if (const Index needed = is_forward ? width : axes; given.width() != needed) {
    throw InputError("X has " + std::to_string(given.width()) + " columns, but the model takes " +
                     std::to_string(needed) + ".");
  }
  Matrix on_surface;
  if (is_forward) {
    given = view_of(rows, columns_);
  } else if (model_.ground) {
    on_surface = Matrix::Zero(given.rows(), 3);
    on_surface.leftCols(axes) = given.read_all();
    given = Features(on_surface);
  }
  Mapped mapped;
  run_released(threads, [&](const Progress& progress) { mapped = mapper_->map(given, progress); });

  Matrix values = std::move(mapped.values);
  if (is_forward) {
    values.conservativeResize(Eigen::NoChange, axes);
  } else if (values.cols() < width) {
    Matrix all = Matrix::Constant(values.rows(), width, NAN);
    all(Eigen::indexing::all, columns_) = values;
    values = std::move(all);
  }
  const Warning missing{Warning::Cause::missing_rows,
                        mapped.remoteness.distances.array().isNaN().count(), given.rows()};
  return {std::move(values), missing.count > 0 ? Names{missing.text()} : Names()};
}

}  // namespace manifold::binding
