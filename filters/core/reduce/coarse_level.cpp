#include "core/reduce/coarse_level.h"

#include <utility>

#include "core/geometry/dimension.h"
#include "core/graph/coarse_graph.h"
#include "core/linalg/slopes.h"

namespace manifold {
namespace {

// More nodes would not make a gently bent sheet more accurate.
constexpr Index usual_patches = 1500;
// Smaller patches would save little and be uneven.
constexpr Index least_patch = 3;
constexpr Index refinement = 4;

// The share of a neighbourhood's variance that is not on its first `axes`.
double off_tangent(const Vector& spectrum, Index axes) { return 1 - spectrum.head(axes).sum(); }

// Affine within each patch, with the slope fitted to the patches around it.
Reduction to_patches(const Matrix& positions, Patches patches, const Matrix& centres,
                     const Graph& coarse) {
  constexpr Index patches_per_task = 64;
  Reduction reduction = Reduction::to_nearest(std::move(patches.patch_of_node));
  const Lists<Id>& followers = reduction.followers = std::move(patches.members);
  Lists<Id>& anchors = reduction.anchors;
  for (Index patch = 0; patch < centres.rows(); ++patch) {
    for (const Arc& arc : coarse.arcs(patch)) {
      anchors.items.push_back(arc.to);
    }
    anchors.close_list();
  }
  reduction.offsets.resize(size_of(followers.items), centres.cols());
  reduction.slopes.resize(size_of(anchors.items), centres.cols());
  const auto fit = [&](Index patch) {
    const Matrix around = rows_of(centres, anchors[patch]).rowwise() - centres.row(patch);
    reduction.slopes.middleRows(anchors.starts[patch], around.rows()) =
        slope_weights(around).cast<float>();
    for (Index item = followers.starts[patch]; item < followers.starts[patch + 1]; ++item) {
      reduction.offsets.row(item) =
          (positions.row(followers.items[item]) - centres.row(patch)).cast<float>();
    }
  };
  parallel_each(centres.rows(), fit, patches_per_task);
  return reduction;
}

}  // namespace

bool is_coarsened(Index samples) { return samples >= least_patch * usual_patches; }

CoarseLevel coarse_level(const Graph& fine, const Matrix& positions, Index patches) {
  Patches grown = grow_patches(fine, patches);
  CoarseLevel level;
  level.centres = grown.means(positions);
  level.graph = coarse_graph(fine, positions, grown, level.centres);
  level.reduction = to_patches(positions, std::move(grown), level.centres, level.graph);
  return level;
}

CoarseLevel resolving_level(const Graph& fine, const Matrix& positions) {
  // Finer patches would only bring out the noise of samples that are further off than this.
  constexpr double clean = 0.01;
  // Beyond this, the coarse edges fall short of the arcs by about a percent.
  constexpr double tight_bend = 0.008;
  Index patches = usual_patches;
  CoarseLevel level = coarse_level(fine, positions, patches);
  const Vector own = tangent_spectrum(fine, positions);
  const Index axes = spanned_axes(own);
  if (axes == positions.cols() || off_tangent(own, axes) > clean) {
    return level;
  }
  for (int round = 0; round < 2 && least_patch * patches * 2 <= positions.rows(); ++round) {
    const Vector seen = tangent_spectrum(level.graph, level.centres);
    // Above two dimensions, halving the patches' size would take too many of them.
    const bool misses_bends = axes <= 2 && off_tangent(seen, axes) > (1 + round) * tight_bend;
    // A strip only a few patches wide bends in its plane, by the chance errors of its edges.
    constexpr Index across_a_sheet = 64;
    constexpr double narrowed = 0.6;
    const bool misses_width =
        axes == 2 && tangent_spectrum(level.graph, level.centres, across_a_sheet)[axes - 1] <
                         narrowed * own[axes - 1];
    if (!misses_width && !misses_bends) {
      break;
    }
    patches = std::min(refinement * patches, positions.rows() / least_patch);
    level = coarse_level(fine, positions, patches);
  }
  return level;
}

}  // namespace manifold
