#pragma once

#include <vector>

#include "core/data/features.h"
#include "core/data/options.h"

namespace manifold {

/// The limit on normalised values, which keeps the sums of their squares finite.
constexpr double largest_value = 1e100;

/// Turns features into points whose Euclidean distances, times `unit`, are those of the metric.
/// Typical points lie near the origin and are about 1 apart, whatever the offsets and units.
struct Normalization {
  /// Subtracted from each column, which is then multiplied by `scale`.
  RowVector offset;
  RowVector scale;
  /// Whether each row is then given length 1, for the cosine metric.
  bool unit_rows = false;
  double unit = 1;

  /// Whether it only moves and scales points in space, or in a plane.
  [[nodiscard]] bool is_plain() const {
    return offset.size() <= 3 && !unit_rows && (scale.array() * unit == 1).all();
  }
};

/// Rests on the rows that have no missing or infinite value, of which `finite` has one or more.
Normalization fit_normalization(const Features& features, const std::vector<Id>& finite,
                                const DistanceOptions& distance);

/// The rows with no missing or infinite value.
std::vector<Id> finite_rows(const Features& features);

/// Some rows of the features, normalised as they are read. Both arguments must outlive it.
class NormalizedRows {
 public:
  /// Leaves out the `finite` rows that the cosine metric cannot use, having no direction.
  NormalizedRows(const Features& features, const Normalization& normalization,
                 std::vector<Id> finite);

  /// The row of the features behind each row here.
  [[nodiscard]] const std::vector<Id>& rows() const { return rows_; }
  [[nodiscard]] Index width() const { return features_.width(); }

  /// Writes a window of these rows to `out`, row after row.
  void read(const Window& window, double* out) const;
  [[nodiscard]] Matrix read_all() const;

 private:
  const Features& features_;
  const Normalization& normalization_;
  std::vector<Id> rows_;
  std::vector<double> row_scales_;
};

}  // namespace manifold
