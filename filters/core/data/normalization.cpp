#include "core/data/normalization.h"

#include <cmath>
#include <utility>

#include "core/base/subset.h"
#include "core/data/column_spreads.h"

namespace manifold {
namespace {

// A median of three rows: unlike a mean, it costs no pass and ignores a fill value such as 1e37.
RowVector typical_row(const Matrix& three) {
  const auto row = [&](Index index) { return three.row(index % three.rows()); };
  return row(0).cwiseMin(row(1)).cwiseMax(row(0).cwiseMax(row(1)).cwiseMin(row(2)));
}

// A power of two near `size`, so that scaling rounds nothing.
double power_of_two_near(double size) {
  return std::isnormal(size) ? std::ldexp(1.0, std::ilogb(size)) : 1.0;
}

}  // namespace

std::vector<Id> finite_rows(const Features& features) {
  std::vector<char> is_finite(features.rows(), 1);
  parallel_blocks(features.rows(), rows_per_tile(features.width()), [&](Index begin, Index end) {
    Matrix tile;
    for (Index column = 0; column < features.width(); column += tile_values) {
      tile.resize(end - begin, std::min(tile_values, features.width() - column));
      features.read({begin, tile.rows(), column, tile.cols()}, tile.data());
      // Zero times a value is zero unless the value is not finite; unlike a test, this vectorises.
      if ((tile * 0.0).sum() != 0) {
        for (Index row = begin; row < end; ++row) {
          is_finite[row] &= static_cast<char>(tile.row(row - begin).allFinite());
        }
      }
    }
  });
  std::vector<Id> rows;
  rows.reserve(is_finite.size());
  for (Id row = 0; row < features.rows(); ++row) {
    if (is_finite[row] != 0) {
      rows.push_back(row);
    }
  }
  return rows;
}

Normalization fit_normalization(const Features& features, const std::vector<Id>& finite,
                                const DistanceOptions& distance) {
  const std::vector<Id> few = spread_subset_of(finite, 3);
  Matrix three(size_of(few), features.width());
  features.read_chosen(few, {0, three.rows(), 0, three.cols()}, three.data());

  Normalization result;
  result.offset = typical_row(three);
  result.scale = RowVector::Ones(features.width());
  result.unit_rows = distance.metric == Metric::cosine;
  if (distance.standardize && !distance.scales.empty()) {
    result.scale = Eigen::Map<const RowVector>(distance.scales.data(), features.width());
  }
  if (distance.standardize && distance.scales.empty()) {
    const ColumnSpreads spreads = measure_columns(features, finite);
    result.offset = spreads.mean;
    result.scale = (spreads.deviation.array() > 0).select(spreads.deviation.cwiseInverse(), 0);
  } else if (result.unit_rows) {
    result.offset.setZero();
  } else {
    const Matrix gaps = (three.rowwise() - result.offset) * result.scale.asDiagonal();
    const Matrix reach = gaps.cwiseAbs().rowwise().maxCoeff();
    double typical = typical_row(reach)[0];
    if (!(typical > 0)) {
      const ColumnSpreads spreads = measure_columns(features, finite);
      const RowVector farthest =
          (spreads.high - result.offset).cwiseMax(result.offset - spreads.low);
      typical = farthest.cwiseProduct(result.scale).maxCoeff();
    }
    result.unit = power_of_two_near(typical);
    result.scale /= result.unit;
  }
  return result;
}

NormalizedRows::NormalizedRows(const Features& features, const Normalization& normalization,
                               std::vector<Id> finite)
    : features_(features), normalization_(normalization), rows_(std::move(finite)) {
  if (!normalization.unit_rows) {
    return;
  }
  Vector lengths(size_of(rows_));
  parallel_blocks(lengths.size(), rows_per_tile(width()), [&](Index begin, Index end) {
    Matrix tile(end - begin, width());
    read({begin, tile.rows(), 0, width()}, tile.data());
    for (Index row = begin; row < end; ++row) {
      // A fresh copy is aligned the same way for every row, so equal rows get equal sums.
      lengths[row] = RowVector(tile.row(row - begin)).stableNorm();
    }
  });
  for (Index row = 0; row < lengths.size(); ++row) {
    if (std::isnormal(lengths[row])) {
      rows_[row_scales_.size()] = rows_[row];
      row_scales_.push_back(1 / lengths[row]);
    }
  }
  rows_.resize(row_scales_.size());
}

void NormalizedRows::read(const Window& window, double* out) const {
  features_.read_chosen(rows_, window, out);
  const double* offset = normalization_.offset.data() + window.first_column;
  const double* scale = normalization_.scale.data() + window.first_column;
  for (Index row = 0; row < window.rows; ++row, out += window.columns) {
    const double row_scale = row_scales_.empty() ? 1 : row_scales_[window.first_row + row];
    for (Index column = 0; column < window.columns; ++column) {
      out[column] = (out[column] - offset[column]) * scale[column] * row_scale;
    }
  }
}

Matrix NormalizedRows::read_all() const {
  Matrix values(size_of(rows_), width());
  parallel_blocks(values.rows(), rows_per_tile(width()), [&](Index begin, Index end) {
    read({begin, end - begin, 0, width()}, values.data() + begin * width());
  });
  return values;
}

}  // namespace manifold
