#include "core/api/extend.h"

#include <utility>

#include "core/reduce/interpolator.h"

namespace manifold {

void extend(Outcome& outcome, Extension extension, Index rows) {
  const Reduction& reduction = extension.reduction;
  move_ends(outcome.edges, reduction.representatives(outcome.coordinates.rows()));
  outcome.coordinates = reduction.extend(outcome.coordinates);
  outcome.coordinates.conservativeResize(rows, Eigen::NoChange);
  outcome.strain = reduction.copy(outcome.strain).head(rows).eval();
  if (outcome.heights.size() > 0) {
    const Vector& given = extension.heights;
    outcome.heights =
        (given.size() > 0 ? given : reduction.copy(outcome.heights)).head(rows).eval();
  }
  if (outcome.local_dimensions.size() > 0) {
    outcome.local_dimensions = reduction.copy(outcome.local_dimensions).head(rows).eval();
  }
  std::vector<Id> clusters(outcome.clusters.empty() ? 0 : rows);
  std::vector<Id> components(rows);
  std::vector<std::uint8_t> outliers(rows);
  parallel_each(rows, [&](Index row) {
    const Id node = reduction.nearest[row];
    components[row] = node == no_id ? no_id : outcome.components[node];
    outliers[row] = node == no_id ? 0 : outcome.outliers[node];
    if (!clusters.empty()) {
      clusters[row] = node == no_id ? no_id : outcome.clusters[node];
    }
  });
  outcome.clusters = std::move(clusters);
  outcome.components = std::move(components);
  outcome.outliers = std::move(outliers);
  outcome.player.extend(std::move(extension));
}

void extend_to_points(Outcome& outcome, const Matrix& fitted, const Matrix& rows,
                      std::vector<Id> node_of_point, double unit) {
  std::vector<Id> loose;
  for (Id row = 0; row < rows.rows(); ++row) {
    if (node_of_point[row] == no_id && rows.row(row).allFinite()) {
      loose.push_back(row);
    }
  }
  Extension extension(Reduction::to_nearest(std::move(node_of_point)));
  if (!loose.empty()) {
    const Features nodes(fitted);
    const Matrix places = rows_of(rows, loose);
    Interpolator interpolator(nodes, outcome.coordinates / unit, {});
    if (rows.cols() > 3) {
      interpolator.smooth_for(Features(outcome.coordinates), Interpolator::FittedRows::exact);
    }
    Reduction placed = interpolator.place(Features(places)).reduction;
    // The first frame shows the input, so interpolated points must start at their own positions
    // too.
    if (rows.cols() <= 3) {
      extension.start_gap.setZero(size_of(extension.reduction.nearest), 3);
      extension.start_gap(loose, Eigen::seqN(0, rows.cols())) =
          unit * (places - placed.extend(fitted));
    }
    extension.reduction.adopt(loose, std::move(placed));
  }
  extend(outcome, std::move(extension), rows.rows());
}

void extend_to_rows(Outcome& outcome, const Features& fitted, const Features& rows,
                    const DistanceOptions& distance) {
  Extension extension(Interpolator(fitted, outcome.coordinates, distance).place(rows).reduction);
  if (rows.width() <= 3 && distance.metric == Metric::euclidean && !distance.standardize) {
    extension.start_gap = leading_columns(rows.read_all() - extension.reduction.extend(fitted), 3);
  }
  Matrix exact;
  if (outcome.projection) {
    exact = outcome.projection->apply(fitted, rows);
    extension.end_gap = leading_columns(exact - extension.reduction.extend(outcome.coordinates), 3);
  }
  outcome.edges.clear();
  extend(outcome, std::move(extension), rows.rows());
  if (outcome.projection) {
    outcome.coordinates = std::move(exact);
  }
}

void add_warnings(Embedding& embedding, const Features& rows, const EmbeddingOptions& options) {
  const std::vector<Id>& components = embedding.components;
  const Index missing =
      std::count(components.begin(), components.end(), no_id) - size_of(rows.hidden_rows());
  if (missing > 0) {
    embedding.warnings.push_back({Warning::Cause::missing_rows, missing, rows.rows()});
  }
  if (!embedding.converged) {
    embedding.warnings.push_back({Warning::Cause::unsettled, options.maximum_iterations});
  } else if (embedding.verdict.fault() > 1) {
    embedding.warnings.push_back(embedding.verdict.warning());
  }
}

}  // namespace manifold
