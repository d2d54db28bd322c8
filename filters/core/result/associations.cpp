#include "core/result/associations.h"

#include <cmath>
#include <map>

#include "core/base/parallel.h"

namespace manifold {
namespace {

// Centred, and exactly 0 where they are constant.
Matrix centred(Matrix values) {
  values.rowwise() -= RowVector(values.row(0));
  values.rowwise() -= RowVector(values.colwise().mean());
  return values;
}

// Each column centred and of length 1, or NaN if it is constant.
Matrix directions_of(const Matrix& axes) {
  Matrix directions = centred(axes);
  for (auto axis : directions.colwise()) {
    axis /= axis.stableNorm();
  }
  return directions;
}

RowVector of_classes(const Matrix& directions, const Vector& classes) {
  std::map<double, std::vector<Index>> members;
  for (Index row = 0; row < classes.size(); ++row) {
    members[classes[row]].push_back(row);
  }
  const auto count = static_cast<double>(members.size());
  const auto samples = static_cast<double>(classes.size());
  RowVector explained = RowVector::Zero(directions.cols());
  if (count < 2 || 2 * count > samples) {
    return explained * NAN;
  }
  for (const auto& [label, rows] : members) {
    explained += directions(rows, Eigen::indexing::all).colwise().sum().cwiseAbs2() / rows.size();
  }
  const RowVector beyond_chance = 1 - (1 - explained.array()) * (samples - 1) / (samples - count);
  return (beyond_chance.array() < 0).select(0, beyond_chance).cwiseSqrt();
}

class Correlator {
 public:
  explicit Correlator(const Matrix& axes) : axes_(axes) {
    for (Index row = 0; row < axes.rows(); ++row) {
      if (axes.row(row).allFinite()) {
        placed_.push_back(row);
      }
    }
    if (!placed_.empty()) {
      directions_ = directions_of(axes(placed_, Eigen::indexing::all));
    }
  }

  struct Column {
    /// With each axis.
    RowVector association;
    double deviation;
  };

  [[nodiscard]] Column of_column(const Vector& values, bool is_class) const {
    std::vector<Index> rows;
    std::copy_if(placed_.begin(), placed_.end(), std::back_inserter(rows),
                 [&](Index row) { return std::isfinite(values[row]); });
    if (rows.empty()) {
      return {RowVector::Constant(axes_.cols(), NAN), 0};
    }
    const bool has_gaps = rows.size() < placed_.size();
    const Matrix own = has_gaps ? directions_of(axes_(rows, Eigen::indexing::all)) : Matrix();
    const Matrix& directions = has_gaps ? own : directions_;
    if (is_class) {
      return {of_classes(directions, values(rows)), 1};
    }
    const Vector offsets = centred(values(rows));
    const double length = offsets.stableNorm();
    return {(offsets / length).transpose() * directions, length / std::sqrt(rows.size())};
  }

  [[nodiscard]] RowVector of_array(const Eigen::Ref<const Matrix>& values) const {
    Matrix explained = Matrix::Zero(values.cols(), axes_.cols());
    Vector deviations(values.cols());
    for (Index index = 0; index < values.cols(); ++index) {
      const Column column = of_column(values.col(index), false);
      deviations[index] = column.deviation;
      if (column.deviation > 0) {
        explained.row(index) = column.deviation * column.association;
      }
    }
    return (explained / deviations.stableNorm()).colwise().norm();
  }

 private:
  const Matrix& axes_;
  std::vector<Index> placed_;
  Matrix directions_;
};

}  // namespace

Matrix associations(const Matrix& axes, const Matrix& values,
                    const std::vector<Variable>& variables) {
  constexpr Index variables_per_task = 16;
  std::vector<Index> starts{0};
  for (const Variable& variable : variables) {
    starts.push_back(starts.back() + variable.width);
  }
  const Correlator correlator(axes);
  Matrix result(size_of(variables), axes.cols());
  const auto measure = [&](Index index) {
    const auto& [width, is_class] = variables[index];
    result.row(index) = width > 1
                            ? correlator.of_array(values.middleCols(starts[index], width))
                            : correlator.of_column(values.col(starts[index]), is_class).association;
  };
  parallel_each(result.rows(), measure, variables_per_task);
  return result;
}

}  // namespace manifold
