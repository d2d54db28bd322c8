#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/data/gather.h"
#include "core/data/row_distances.h"
#include "core/reduce/local_fit.h"
#include "core/reduce/reduction.h"
#include "core/reduce/smoothing.h"

namespace manifold {

/// How far some rows lie from the manifold of the fitted ones.
struct Remoteness {
  /// To the local fit, in the units of the metric; NaN for a row with a missing feature.
  Vector distances;
  /// 1 if that is more than the fitted rows' own scatter and spacing explain, or NaN.
  std::vector<std::uint8_t> is_off;
};

struct Placement {
  /// Its nodes are the fitted rows, and each new row has a stencil of its own.
  Reduction reduction;
  Remoteness remoteness;
};

/// Places new rows among fitted ones. A row equal to a fitted one takes exactly its place, and no
/// result depends on the other new rows.
class Interpolator {
 public:
  /// `coordinates` is the embedding of `fitted` at true scale: near rows that it sets far apart,
  /// such as those of two layers, are not mixed. `fitted` must outlive this.
  /// Throws InputError as gather_samples() does.
  Interpolator(const Features& fitted, const Matrix& coordinates, const DistanceOptions& distance,
               const Progress& progress = {});
  Interpolator(const Interpolator&) = delete;
  Interpolator& operator=(const Interpolator&) = delete;

  /// From now on, places rows by the smooth function that best predicts each fitted row's `values`
  /// from the others. If those are noisy, a row equal to a fitted one gets them without the noise,
  /// unless `fitted_rows` says otherwise. Returns whether it does.
  enum class FittedRows { denoised, exact };
  bool smooth_for(const Features& values, FittedRows fitted_rows);

  /// `rows` are as wide as the fitted ones.
  [[nodiscard]] Placement place(const Features& rows, const Progress& progress = {}) const;

 private:
  [[nodiscard]] Index candidates(Index stride) const;
  [[nodiscard]] Index choose_stride(const std::vector<Id>& trials) const;
  [[nodiscard]] double own_scatter(const std::vector<Id>& trials) const;
  void place_points(const Features& rows, const Progress& progress, Placement& placement) const;
  [[nodiscard]] Neighbors around(const std::vector<Id>& trials, Index count) const;
  [[nodiscard]] SmoothStencil stencil(const Neighbors& near, Index query, Index first,
                                      Index count) const;
  [[nodiscard]] SmoothStencil held_out_stencil(const Neighbors& near, Index trial,
                                               Index count) const;
  void record(const double* point, const Neighbors& near, Index query, Id row,
              Placement& placement) const;

  Normalization normalization_;
  Samples samples_;
  std::vector<Id> row_of_sample_;
  // One row per sample, in its units.
  Matrix coordinates_;
  // The first is used if the samples have coordinates, and the second if they have only distances.
  std::unique_ptr<NeighborSearch> search_;
  std::optional<RowDistances> distances_;
  Index stride_ = 1;
  double scatter_ = 0;
  // Without a count, rows are placed by the affine fit.
  Smoothing smoothing_;
  bool is_exact_ = true;
};

}  // namespace manifold
