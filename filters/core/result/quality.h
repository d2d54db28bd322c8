#pragma once

#include "core/search/neighbors.h"

namespace manifold {

/// How faithful the result is.
struct Quality {
  double trustworthiness = 1;
  double continuity = 1;
  /// The RMS relative change of the edge lengths.
  double strain = 0;
};

/// Trustworthiness and continuity (Venna and Kaski, 2001) for 10 neighbours, or just under half of
/// the samples if they are fewer. Exact up to 1,000 samples; beyond that, from the true neighbours
/// of some samples, in linear time. Leaves the strain at 0.
Quality measure_quality(const Samples& samples, const Matrix& coordinates);

/// The share of the samples' nearest neighbours that `coordinates` fail to keep nearest: the mean
/// over the nearest 2, which show a curve's order, and the nearest 8.
double lost_neighbors(const Samples& samples, const Neighbors& neighbors,
                      const Matrix& coordinates);

}  // namespace manifold
