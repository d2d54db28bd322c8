#pragma once

#include <vector>

#include "core/analysis/pca.h"
#include "core/deformation/piece.h"
#include "core/graph/neighbor_graph.h"
#include "core/output/embedding.h"
#include "core/samples/normalization.h"

namespace manifold {

/// How the pieces are to be presented.
struct Presentation {
  /// The one that made the samples.
  Normalization normalization;
  /// 0 uses the estimate.
  int output_dimension = 0;
  int maximum_iterations = 0;
  /// Empty, or coordinates for each sample, NaN where unknown, that each piece is turned to face.
  Matrix reference;
  /// Forbidden for a surface in the plane, which keeps its upper side up.
  Mirroring mirroring = Mirroring::allowed;
};

/// False for a few outliers that happen to lie together, which say nothing about the data.
bool is_sizeable(const Piece& piece, const Piece& largest);

/// The dimension of the largest piece, raised to that of any other sizeable piece.
Dimension joint_dimension(const std::vector<Piece>& pieces);

/// The embedding of the samples, one row each, in the input's units.
/// Throws SolverError if a coordinate is not finite.
Embedding assemble(const Samples& samples, NeighborGraph graph, std::vector<Piece> pieces,
                   const Presentation& presentation);

}  // namespace manifold
