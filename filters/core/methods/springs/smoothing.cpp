#include "core/methods/springs/smoothing.h"

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/linalg/axes.h"
#include "core/linalg/pca.h"

namespace manifold {

Matrix smoothed(const Graph& graph, const Matrix& positions) {
  // Enough to reach across a patch, which grows with the graph.
  constexpr Index nodes_per_sweep = 2500;
  constexpr Index most_sweeps = 12;
  Matrix result = principal_axes(positions, positions.cols()).project(positions);
  const RowVector spreads = result.colwise().norm();
  Matrix means(result.rows(), result.cols());
  for (Index sweep = 0; sweep < std::min(most_sweeps, result.rows() / nodes_per_sweep); ++sweep) {
    with_fixed_width(result.cols(), [&](auto width) {
      parallel_each(result.rows(), [&](Index node) {
        auto mean = row_at<width>(means, node);
        mean = row_at<width>(result, node);
        for (const Arc& arc : graph.arcs(node)) {
          mean += row_at<width>(result, arc.to);
        }
        mean /= static_cast<double>(graph.arcs(node).size() + 1);
      });
    });
    result.swap(means);
  }
  result = centred(result);
  const RowVector left = result.colwise().norm().array() + std::numeric_limits<double>::min();
  return result * spreads.cwiseQuotient(left).asDiagonal();
}

}  // namespace manifold
