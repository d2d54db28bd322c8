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

}  // namespace

Reduction follow_nodes(const Matrix& positions, std::vector<Id> nearest, const Matrix& centres,
                       const Graph& graph) {
  constexpr Index nodes_per_task = 64;
  Reduction reduction = Reduction::to_nearest(std::move(nearest));
  const Lists<Id>& followers = reduction.followers = members_by_label(reduction.nearest);
  Lists<Id>& anchors = reduction.anchors;
  for (Index node = 0; node < centres.rows(); ++node) {
    for (const Arc& arc : graph.arcs(node)) {
      anchors.items.push_back(arc.to);
    }
    anchors.close_list();
  }
  reduction.offsets.resize(size_of(followers.items), centres.cols());
  reduction.slopes.resize(size_of(anchors.items), centres.cols());
  const auto fit = [&](Index node) {
    const Matrix around = rows_of(centres, anchors[node]).rowwise() - centres.row(node);
    reduction.slopes.middleRows(anchors.starts[node], around.rows()) =
        slope_weights(around).cast<float>();
    for (Index item = followers.starts[node]; item < followers.starts[node + 1]; ++item) {
      reduction.offsets.row(item) =
          (positions.row(followers.items[item]) - centres.row(node)).cast<float>();
    }
  };
  parallel_each(centres.rows(), fit, nodes_per_task);
  return reduction;
}

bool is_coarsened(Index samples) { return samples >= least_patch * usual_patches; }

CoarseLevel coarse_level(const Graph& fine, const Matrix& positions, Index patches) {
  Patches grown = grow_patches(fine, patches);
  CoarseLevel level;
  level.centres = grown.means(positions);
  level.graph = coarse_graph(fine, positions, grown, level.centres);
  level.reduction =
      follow_nodes(positions, std::move(grown.patch_of_node), level.centres, level.graph);
  return level;
}

CoarseLevel resolving_level(const Graph& fine, const Matrix& positions) {
  // Beyond this, the coarse edges fall short of the arcs by about a percent.
  constexpr double tight_bend = 0.008;
  Index patches = usual_patches;
  CoarseLevel level = coarse_level(fine, positions, patches);
  const Vector own = tangent_spectrum(fine, positions);
  const Index axes = spanned_axes(own);
  // Above two dimensions, halving the patches' size would take too many of them.
  if (axes > 2 || axes == positions.cols()) {
    return level;
  }
  for (int round = 0; round < 2; ++round) {
    const Vector seen = tangent_spectrum(level.graph, level.centres);
    if (off_tangent(seen, axes) <= std::max((1 + round) * tight_bend, off_tangent(own, axes))) {
      break;
    }
    if (2 * refinement * patches > positions.rows()) {
      return {fine, positions, Reduction::to_nearest(all_ids(positions.rows()))};
    }
    patches = std::min(refinement * patches, positions.rows() / least_patch);
    level = coarse_level(fine, positions, patches);
  }
  return level;
}

}  // namespace manifold
