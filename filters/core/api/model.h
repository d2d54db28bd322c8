#pragma once

#include <memory>

#include "core/methods/projection/projection.h"
#include "core/reduce/interpolator.h"

namespace manifold {

/// An embedding with what it was fitted on; one row of each per fitted row.
struct Model {
  Features features;
  Matrix coordinates;
  Vector components;
  DistanceOptions distance;
  /// Null unless the embedding is the image of a learned map.
  std::shared_ptr<const Projection> projection;
};

enum class Direction { forward, inverse };

struct Mapped {
  /// Coordinates, or features for the inverse direction; NaN for a row with a missing value.
  Matrix values;
  Remoteness remoteness;
};

/// Maps rows of features into a model's embedding, or coordinates back to features.
/// A fitted row gives exactly its own values, and no row's result depends on the others.
class Mapper {
 public:
  /// `model` must outlive this. Throws InputError if it has no usable row.
  Mapper(const Model& model, Direction direction, const Progress& progress = {});

  /// `rows` are as wide as the model's features, or as its coordinates for the inverse direction.
  /// Throws InputError if the result cannot fit in memory.
  [[nodiscard]] Mapped map(const Features& rows, const Progress& progress = {}) const;

 private:
  const Model& model_;
  Direction direction_;
  Features source_;
  Interpolator interpolator_;
};

}  // namespace manifold
