#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/base/progress.h"
#include "core/result/embedding.h"

namespace manifold {

/// How the samples fared that trial maps were not shown.
struct Trial {
  Recognition recognition;
  Index held_out = 0;

  [[nodiscard]] bool is_near_chance() const;
  /// Whether it makes far fewer mistakes than `other`, beyond luck.
  [[nodiscard]] bool clearly_beats(const Trial& other) const;
};

/// Learns a map on the samples `fitted`, and returns their places followed by those of `fresh`.
using TrialMap = std::function<Matrix(const std::vector<Id>& fitted, const std::vector<Id>& fresh,
                                      const Progress& progress)>;

/// Holds out a fifth of each class, on a subset if the samples are many and in turns if they are
/// few. A sample is recognised if the nearest labelled one on the map has its class.
/// Empty unless two classes have two samples.
std::optional<Trial> try_held_out(const std::vector<Id>& classes, const TrialMap& map,
                                  const Progress& progress);

}  // namespace manifold
