#include "core/methods/springs/polish.h"

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/linalg/axes.h"
#include "core/reduce/smoothing.h"
#include "core/result/reconstruction.h"

namespace manifold {
namespace {

Matrix polished(const Samples& nodes, Matrix coordinates) {
  constexpr Smoothing smoothing{40, 0.015};
  constexpr int sweeps = 60;
  constexpr Index nodes_per_task = 64;
  const Matrix& places = nodes.points();
  const Index count = std::min(smoothing.count, nodes.count() - 1);
  const Neighbors near = NeighborSearch::over(places)->nearest(places, count + 1, {});
  Matrix weights(nodes.count(), count);
  const auto weigh = [&](Index node) {
    weights.row(node) = SmoothStencil(nodes, near, node, 0, count).weights(smoothing.noise);
  };
  parallel_each(nodes.count(), weigh, nodes_per_task);
  const auto roughness = [&](const Matrix& values) {
    Matrix rough(values.rows(), values.cols());
    with_fixed_width(values.cols(), [&](auto width) {
      parallel_each(nodes.count(), [&](Index node) {
        Row<width> rest = row_at<width>(values, node);
        for (Index rank = 0; rank < count; ++rank) {
          rest -= weights(node, rank) * row_at<width>(values, near.ids(node, rank));
        }
        row_at<width>(rough, node) = rest;
      });
    });
    return rough;
  };
  // Subtracting the plain roughness would also shrink the border, so its own roughness is
  // subtracted.
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    coordinates -= roughness(roughness(coordinates));
  }
  return coordinates;
}

}  // namespace

double polish(const Samples& nodes, const Graph& graph, Index axes, std::vector<Fit>& fits) {
  constexpr Index trials = 500;
  // In mean edges, and in RMS radii.
  constexpr double fine = 0.03;
  constexpr double small = 0.003;
  const double negligible =
      std::max(fine * mean_length(graph), small * std::sqrt(nodes.variance()));
  const auto error_of = [&](const Matrix& map) {
    return rebuild_error(nodes, map, trials) / negligible;
  };
  const Matrix rough = lay_out(fits, nodes.count(), axes);
  const double before = error_of(rough);
  if (before < 1) {
    return before;
  }
  const Matrix smooth = polished(nodes, rough);
  const double after = error_of(smooth);
  if (!(after < before)) {
    return before;
  }
  const Vector strain = node_strain(graph, smooth);
  for (Fit& fit : fits) {
    if (!fit.is_rigid) {
      fit.coordinates = on_principal_axes(rows_of(smooth, fit.members));
      fit.strain = rows_of(strain, fit.members);
    }
  }
  return after;
}

}  // namespace manifold
