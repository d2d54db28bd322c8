#pragma once

#include <string>

#include "core/base/matrix.h"

namespace manifold {

/// A reason to doubt a result.
struct Warning {
  enum class Cause {
    missing_rows,      ///< `count` of `total` rows have no place.
    unsettled,         ///< The limit of `count` iterations ended the run.
    no_low_dimension,  ///< The data fills `count` axes or more.
    needs_cut,         ///< A surface keeps its shape, as no cut was asked for.
    keeps_solid,       ///< A solid is neither a sheet nor a bent bar.
    overlap,           ///< `count` percent of the map is covered twice.
    tears,             ///< `count` percent of the samples are parted from their nearest.
    strain,            ///< Lengths are off by `count` percent.
    uncut_strain,      ///< No further cut was found, at a strain of `count` in 1000.
    covered_surface,   ///< `count` percent of a flat surface is covered twice.
    no_surface,        ///< Points that were asked to lie flat form no surface.
    shared_subset,     ///< The ranks could share only `count` of `total` rows.
    near_chance,       ///< `count` percent are recognised, and `total` percent by chance.
  };

  Cause cause;
  Index count = 0;
  Index total = 0;

  /// For the three faults of a map, a clause that names it; else empty.
  [[nodiscard]] std::string fault() const;
  /// What the user is told.
  [[nodiscard]] std::string text() const;
};

}  // namespace manifold
