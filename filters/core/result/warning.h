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
    shared_subset,     ///< The ranks could share only `count` of `total` rows.
  };

  Cause cause;
  Index count = 0;
  Index total = 0;

  /// What the user is told.
  [[nodiscard]] std::string text() const;
};

}  // namespace manifold
