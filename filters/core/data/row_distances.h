#pragma once

#include <functional>
#include <vector>

#include "core/base/lists.h"
#include "core/base/progress.h"
#include "core/data/normalization.h"
#include "core/linalg/products.h"

namespace manifold {

/// Measures new rows against some fitted ones, under any metric, without a copy of wide rows.
/// A row's distances do not depend on the other new rows.
class RowDistances {
 public:
  /// Gets some usable rows, and in each row of `squared`, which it may change, the squared
  /// distances to the targets. Called from several threads at once.
  using Visitor = std::function<void(Span<const Id> rows, Matrix& squared)>;

  /// `targets` are usable rows of `fitted`, which must outlive this, as must `normalization`.
  /// That of a precomputed matrix has only a unit; new rows then hold their distances to `fitted`.
  RowDistances(const Features& fitted, const Normalization& normalization, std::vector<Id> targets);

  void visit(const Features& rows, const Progress& progress, const Visitor& visitor) const;

 private:
  struct Tile {
    PackedRows<double> values;
    RowVector squares;
  };

  [[nodiscard]] Tile tile_at(Index first_column) const;
  [[nodiscard]] Matrix measure(const NormalizedRows& rows, Index begin, Index end) const;
  void visit_given(const Features& rows, const Visitor& visitor) const;

  const Normalization& normalization_;
  NormalizedRows targets_;
  std::vector<Tile> kept_tiles_;
};

/// A view of some rows. `features` must outlive it.
Features chosen_rows(const Features& features, std::vector<Id> rows);

/// Limits the normalised values of new rows, so that their squares stay finite.
void draw_in(Matrix& values);

}  // namespace manifold
