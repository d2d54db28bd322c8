#pragma once

namespace manifold {

/// How faithful the result is.
struct Quality {
  double trustworthiness = 1;
  double continuity = 1;
  /// The RMS relative change of the edge lengths.
  double strain = 0;
};

}  // namespace manifold
