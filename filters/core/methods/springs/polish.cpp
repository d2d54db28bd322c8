#include "core/methods/springs/polish.h"

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/reduce/smoothing.h"

namespace manifold {

Matrix polished(const Matrix& places, Matrix coordinates) {
  constexpr Smoothing smoothing{40, 0.015};
  constexpr int sweeps = 60;
  constexpr Index nodes_per_task = 64;
  const Samples nodes = Samples::from_points(places);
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
  // Taken once, it would also draw the border in.
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    coordinates -= roughness(roughness(coordinates));
  }
  return coordinates;
}

}  // namespace manifold
