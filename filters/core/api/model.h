#pragma once

#include <memory>
#include <optional>

#include "core/data/gap_filler.h"
#include "core/methods/projection/projection.h"
#include "core/methods/surface/ground_map.h"
#include "core/reduce/interpolator.h"
#include "core/reduce/signal_basis.h"

namespace manifold {

/// An embedding with what it was fitted on; one row of each per fitted row.
struct Model {
  Features features;
  Matrix coordinates;
  Vector components;
  DistanceOptions distance;
  /// Null unless the embedding is the image of a learned map.
  std::shared_ptr<const Projection> projection;
  /// Null unless it is the map of a surface in space. The height is then a third coordinate.
  std::shared_ptr<const FlatGround> ground;
};

/// Throws InputError if the model has no features to map back to.
void require_invertible(const Model& model);

enum class Direction { forward, inverse };

struct Mapped {
  /// Coordinates, or features for the inverse direction; NaN for a row with a missing value.
  Matrix values;
  Remoteness remoteness;
};

/// Maps rows of features into a model's embedding, or coordinates back to features.
/// A fitted row gives exactly its own values, but for the noise that the inverse takes out. No
/// row's result depends on the others.
class Mapper {
 public:
  /// `model` must outlive this. Throws InputError if it has no usable row.
  Mapper(const Model& model, Direction direction, const Progress& progress = {});

  /// `rows` are as wide as the model's features, or as its coordinates for the inverse direction.
  /// Throws InputError if the result cannot fit in memory.
  [[nodiscard]] Mapped map(const Features& rows, const Progress& progress = {}) const;

 private:
  [[nodiscard]] Mapped map_over_ground(const Features& rows) const;
  [[nodiscard]] Mapped map_forward(const Features& rows, const Progress& progress) const;
  [[nodiscard]] Mapped map_back(const Features& rows, const Progress& progress) const;

  const Model& model_;
  Direction direction_;
  // Only if the model has gaps.
  std::optional<GapFiller> filler_;
  // The model's, with those filled.
  Features features_;
  Features source_;
  // Only one of the next two is set.
  std::optional<Interpolator> interpolator_;
  std::optional<GroundMap> ground_;
  // Only for the way back to noisy features.
  std::optional<SignalBasis> signal_;
  // For a ground: the fitted rows that have a place, their search, and how far off they may lie.
  std::vector<Id> placed_;
  Matrix known_;
  std::unique_ptr<NeighborSearch> search_;
  double tolerance_ = 0;
};

}  // namespace manifold
