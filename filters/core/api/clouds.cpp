#include "core/api/clouds.h"

#include <utility>

#include "core/api/assemble.h"
#include "core/api/cloud_figures.h"
#include "core/api/extend.h"
#include "core/api/scans.h"
#include "core/data/bulk.h"
#include "core/data/gather.h"
#include "core/geometry/signal.h"
#include "core/methods/springs/attempts.h"
#include "core/methods/surface/pose.h"
#include "core/reduce/coarse_level.h"

namespace manifold {
namespace {

// Whether the nodes' own leading `axes` are a sound map of them.
bool lies_well(const Level& level, const Attempt& attempt, Index axes) {
  const Graph& graph = attempt.graph.graph;
  const Matrix lying = level.nodes.leading_axes(axes);
  Verdict verdict = judge(level.nodes, level.neighbors, lying);
  // Where the first unfolding failed, a strained shape is still better than a retry's map.
  constexpr double leniency = 2;
  verdict.strain = root_mean_square(node_strain(graph, at_true_scale(graph, lying))) /
                   (attempt.has_failed_once ? leniency : 1);
  return verdict.overlap == 0 && verdict.fault() <= 1;
}

// If the samples are best left as they lie, the number of their principal axes to keep. 0 means
// that the attempt's map is better.
Index axes_to_keep(const LocalGeometry& geometry, const Attempt& attempt,
                   const DeformationOptions& options) {
  const int output_dimension = options.output_dimension;
  const Level& level = *geometry.level;
  const std::vector<Fit>& fits = attempt.fits;
  const Index axes = output_dimension > 0 ? output_dimension : joint_dimension(fits).estimate;
  const auto has_changed = [&](const Fit& fit) {
    return is_sizeable(fit, fits[0]) && !fit.is_rigid;
  };
  if (std::none_of(fits.begin(), fits.end(), has_changed)) {
    // Groups that each fill all the axes need no new layout.
    const Index own_axes = level.nodes.leading_axes(working_axes).cols();
    return std::min(axes, fits[0].coordinates.cols()) >= own_axes ? axes : 0;
  }
  // The Stepwise solver, and a run that was cut short, show how far they got.
  if (options.solver == Solver::stepwise || !fits[0].converged) {
    return 0;
  }
  // Without a map at true scale, prefer plain PCA if it keeps at least as many neighbours.
  if (geometry.dimension == 0 || axes < geometry.dimension) {
    const auto lost = [&](const Matrix& map) {
      return lost_neighbors(level.nodes, level.neighbors, map);
    };
    // PCA on all the axes would always win without unfolding anything, so it must drop one.
    const Matrix own = level.nodes.leading_axes(axes + 1);
    return own.cols() > axes && lost(own.leftCols(axes)) <= lost(lay_out(fits, level.count(), axes))
               ? axes
               : 0;
  }
  // Springs do not fix the shape of a manifold that needs extra axes, such as a loop with a tail.
  // Repulsion would only distort it, so it stays as it lies if that is a sound map.
  constexpr double unused = 1e-3;
  const Vector variances = fits[0].coordinates.colwise().squaredNorm();
  const Index spare = std::max<Index>(0, variances.size() - geometry.dimension);
  if (variances.tail(spare).sum() > unused * variances.sum()) {
    return lies_well(level, attempt, axes) ? axes : 0;
  }
  const bool needs_another = output_dimension == 0 && attempt.verdict.is_overlapping();
  return needs_another && lies_well(level, attempt, axes + 1) ? axes + 1 : 0;
}

// Carries each fit from a level's nodes to their samples. Those lie at `places`.
void extend_to_samples(const Level& level, const std::vector<Id>& node_of_sample,
                       const Matrix& places, Attempt& attempt) {
  const Graph& graph = attempt.graph.graph;
  const Components components(graph);
  const Lists<Id> members = members_by_label(ids_at(components.component_of_node, node_of_sample));
  for (Index component = 0; component < members.size(); ++component) {
    Fit& fit = attempt.fits[component];
    std::vector<Id> samples(members[component].begin(), members[component].end());
    fit.extend(follow_nodes(
        rows_of(places, samples), ids_at(components.place_of_node, ids_at(node_of_sample, samples)),
        rows_of(level.places(), fit.members),
        graph.restricted(components.members[component], components.place_of_node)));
    fit.members = std::move(samples);
  }
  const std::vector<Id> sample_of_node = first_rows(node_of_sample, level.count());
  for (Edge& edge : attempt.graph.dropped) {
    edge.ends = {sample_of_node[edge.ends[0]], sample_of_node[edge.ends[1]]};
  }
}

// One rigid fit of `members`, which shows the graph between the nodes' first samples.
Fit kept_shape(const Samples& members, const std::vector<Id>& node_of_sample, const Graph& graph,
               Index axes) {
  const std::vector<Id> sample_of_node = first_rows(node_of_sample, graph.node_count());
  std::vector<Edge> edges;
  for (const auto& [ends, length] : graph.edges()) {
    if (sample_of_node[ends[0]] != no_id && sample_of_node[ends[1]] != no_id) {
      edges.push_back(edge_between(members, sample_of_node[ends[0]], sample_of_node[ends[1]]));
    }
  }
  const Graph between(members.count(), std::move(edges));
  Fit fit = rigid_fit(members, between, axes);
  if (axes < fit.dimension.estimate) {
    fit.finish(between, at_true_scale(between, fit.coordinates));
  }
  return fit;
}

// The fits of some samples.
struct Fitting {
  /// The fitted samples, in rising order. The fits' members are indices into this list.
  std::vector<Id> fitted;
  Attempt attempt;
  /// The samples that lie off the manifold.
  std::vector<Id> outliers;
  /// The component of each fitted sample, if a single rigid fit holds several components.
  std::vector<Id> components;
};

// Leaves all samples but absurdly far ones as they lie, on their leading `axes`.
Fitting left_lying(const Samples& samples, const Level& level, const Attempt& attempt, Index axes) {
  const Graph& graph = attempt.graph.graph;
  Fitting fitting;
  fitting.fitted = Bulk(samples).within(Bulk::absurd, all_ids(samples.count()));
  const std::vector<Id> all = all_ids(samples.count());
  std::set_difference(all.begin(), all.end(), fitting.fitted.begin(), fitting.fitted.end(),
                      std::back_inserter(fitting.outliers));
  const std::vector<Id> node_of_sample = ids_at(level.node_of_sample, fitting.fitted);
  Fit fit = kept_shape(samples.subset(fitting.fitted), node_of_sample, graph, axes);
  if (!attempt.fits.empty()) {
    fit.dimension = joint_dimension(attempt.fits);
    // The map failed on as many axes as were estimated.
    if (attempt.has_failed_once && axes > fit.dimension.estimate) {
      ++fit.dimension.estimate;
    }
  }
  fitting.attempt.fits.push_back(std::move(fit));
  fitting.attempt.graph.neighbor_count = attempt.graph.neighbor_count;
  const std::vector<Id> component_of_node = Components(graph).component_of_node;
  for (const Id node : node_of_sample) {
    fitting.components.push_back(node == no_id ? 0 : component_of_node[node]);
  }
  return fitting;
}

// The samples as the solvers get them.
struct Cloud {
  const Samples& samples;
  /// The same samples without their noise axes, on few enough axes to fit planes to.
  const Matrix& places;
  const LocalGeometry& geometry;
  /// With a row of the reference for each sample.
  Presentation presentation;
  Vector guide;
};

// Carries the attempt, or the shape as it lies, from the level's nodes to their samples.
Fitting settle(const Samples& signal, const Cloud& cloud, Attempt attempt,
               const DeformationOptions& options) {
  const LocalGeometry& geometry = cloud.geometry;
  const Level& level = *geometry.level;
  if (const Index axes = axes_to_keep(geometry, attempt, options); axes > 0) {
    return left_lying(signal, level, attempt, axes);
  }
  Fitting fitting{all_ids(signal.count()), std::move(attempt), geometry.outliers, {}};
  std::vector<Id>& fitted = fitting.fitted;
  const auto has_no_node = [&](Id sample) { return level.node_of_sample[sample] == no_id; };
  fitted.erase(std::remove_if(fitted.begin(), fitted.end(), has_no_node), fitted.end());
  if (level.count() < size_of(fitted)) {
    extend_to_samples(level, ids_at(level.node_of_sample, fitted), rows_of(cloud.places, fitted),
                      fitting.attempt);
  }
  return fitting;
}

// The result and the frames of the fitted samples, extended to the others.
Outcome outcome_of(const Cloud& cloud, Fitting fitting) {
  auto [fitted, attempt, outliers, components] = std::move(fitting);
  const Samples& samples = cloud.samples;
  Presentation presentation = cloud.presentation;
  presentation.reference = rows_if_any(presentation.reference, fitted);
  const bool is_all = size_of(fitted) == samples.count();
  const Samples some = is_all ? Samples() : samples.subset(fitted);
  const int asked = presentation.output_dimension;
  if (samples.has_points() && samples.points().cols() == 3 &&
      (asked > 0 ? asked : joint_dimension(attempt.fits).estimate) == 2) {
    for (Fit& fit : attempt.fits) {
      if (fit.coordinates.cols() >= 2) {
        pose_sheet(rows_of((is_all ? samples : some).points(), fit.members), fit.coordinates);
      }
    }
  }
  Outcome outcome = assemble(is_all ? samples : some, std::move(attempt.fits),
                             attempt.graph.dropped, presentation);
  outcome.neighbor_count = attempt.graph.neighbor_count;
  outcome.verdict = attempt.verdict;
  if (!components.empty()) {
    outcome.components = std::move(components);
  }
  if (!is_all) {
    extend_to_points(outcome, rows_of(cloud.places, fitted), cloud.places,
                     first_rows(fitted, samples.count()), presentation.normalization.unit);
  }
  for (const Id sample : outliers) {
    outcome.outliers[sample] = 1;
  }
  return outcome;
}

std::optional<Outcome> as_surface(const Cloud& cloud, const NeighborGraph& graph,
                                  const DeformationOptions& options, const Progress& progress) {
  const bool may_cut = options.output_dimension == 2 || cloud.guide.size() > 0;
  const Presentation& presentation = cloud.presentation;
  const std::optional<FlatScan> scan =
      flatten_scan({cloud.places, *cloud.geometry.level, graph.graph, cloud.guide,
                    presentation.reference, presentation.normalization.unit},
                   may_cut, options, progress.part(0, 0.8));
  if (!scan) {
    return {};
  }
  progress.report("Placing the samples", 0.8);
  const Footing footing = find_footing(scan->uncut, cloud.places, scan->vertex_of_sample);
  Outcome outcome =
      assemble_scan(*scan, footing, cloud.places, cloud.places.rows(), presentation, options);
  outcome.neighbor_count = graph.neighbor_count;
  // The triangles are in one layer, but samples that they miss may not be.
  const Level& level = *cloud.geometry.level;
  const Matrix map = outcome.coordinates / presentation.normalization.unit;
  outcome.verdict.overlap = judge(level.nodes, level.neighbors,
                                  rows_of(map, first_rows(level.node_of_sample, level.count())))
                                .overlap;
  const Quality quality = measure_quality(cloud.samples, map);
  outcome.quality.trustworthiness = quality.trustworthiness;
  outcome.quality.continuity = quality.continuity;
  outcome.quality.strain = root_mean_square(outcome.strain);
  for (const Id sample : cloud.geometry.outliers) {
    outcome.outliers[sample] = 1;
  }
  return outcome;
}

bool lies_flat(const Attempt& attempt) {
  // A few stray points can cause this much overlap in a map that is otherwise flat.
  constexpr double trace = 0.005;
  // With fewer nodes, a triangulation would be as strained as the springs, so strain is ignored.
  constexpr Index few_nodes = 500;
  Verdict verdict = attempt.verdict;
  const bool are_few = attempt.graph.graph.node_count() < few_nodes;
  verdict.strain = are_few ? 0 : verdict.strain;
  return (attempt.way != Way::chords || are_few) && verdict.fault() <= 1 &&
         verdict.overlap < trace && joint_dimension(attempt.fits).estimate <= 2;
}

// A surface goes the way of a mesh if the user wants that, it is thick, or springs cannot lay it in
// one layer.
Outcome embed(const Samples& signal, const Cloud& cloud, const DeformationOptions& options,
              const Progress& progress) {
  const LocalGeometry& geometry = cloud.geometry;
  const Level& level = *geometry.level;
  const int asked = options.output_dimension;
  const Index wanted = asked > 0 ? asked : cloud.places.cols();
  if (level.count() == 1 || (geometry.fills_its_axes && wanted >= cloud.places.cols())) {
    const Index count = level.neighbors.ids.cols();
    Attempt none;
    none.graph = {
        Graph(level.count(), neighbor_edges(level.neighbors, count)), {}, static_cast<int>(count)};
    return outcome_of(cloud, left_lying(signal, level, none, wanted));
  }
  bool may_mesh = (options.surface.is_asked ? geometry.thin_dimension : geometry.dimension) == 2 &&
                  options.solver == Solver::accelerated && (asked == 0 || asked == 2);
  std::optional<Outcome> flat;
  const auto mesh = [&](const NeighborGraph& graph, double done) {
    may_mesh = false;
    flat = as_surface(cloud, graph, options, progress.part(done, 1));
    return flat.has_value();
  };
  const auto usual_graph = [&] { return graph_with(geometry, options.neighbor_count); };
  // The nodes of a thick sheet are too coarse for its bends; triangles are refitted to its samples.
  constexpr double thick_mass = 100;
  const bool is_thick = cloud.places.cols() == 3 && level.masses.mean() > thick_mass;
  if (may_mesh && (options.surface.is_asked || cloud.guide.size() > 0 || is_thick) &&
      mesh(usual_graph(), 0)) {
    return *std::move(flat);
  }
  // If many samples show a closed or curved surface, other neighbour counts will not flatten it, so
  // it is triangulated at once.
  const auto gives_way = [&](const Attempt& first) {
    return may_mesh && is_coarsened(level.count()) && joint_dimension(first.fits).estimate > 2 &&
           mesh(first.graph, 0.5);
  };
  Attempt attempt =
      best_attempt(geometry, options, gives_way, progress.part(0, may_mesh ? 0.5 : 1));
  if (flat || (may_mesh && attempt.way != Way::straight && attempt.fits[0].converged &&
               !lies_flat(attempt) && mesh(usual_graph(), 0.5))) {
    return *std::move(flat);
  }
  progress.report("Measuring quality", 1);
  return outcome_of(cloud, settle(signal, cloud, std::move(attempt), options));
}

}  // namespace

Outcome deform_cloud(const Input& input, const DeformationOptions& options,
                     const Progress& progress) {
  GatheredSamples gathered =
      gather_samples(input.features, options.distance, progress.part(0, 0.1));
  const Samples& samples = gathered.samples;
  const std::optional<Samples> denoised =
      without_noise_axes(samples, input.features.width(), {options.output_dimension, working_axes});
  const Samples& signal = denoised ? *denoised : samples;
  const LocalGeometry geometry = measure_local_geometry(signal, progress.part(0.1, 0.35));

  const std::vector<Id> first_row = first_rows(gathered.sample_of_row, samples.count());
  const Cloud cloud{samples,
                    geometry.axes.size() > 0 ? geometry.axes : signal.points(),
                    geometry,
                    {gathered.normalization, options.output_dimension, options.maximum_iterations,
                     rows_if_any(input.reference, first_row)},
                    highest_by_label(input.seam_guide, gathered.sample_of_row, samples.count())};
  Outcome outcome = embed(signal, cloud, options, progress.part(0.35, 0.9));
  outcome.filled_rows = input.filled_rows;
  add_local_dimensions(geometry, outcome);
  add_reconstruction(samples, gathered.normalization.unit, outcome);
  extend(outcome, Extension(Reduction::to_nearest(std::move(gathered.sample_of_row))),
         input.features.rows());
  return outcome;
}

}  // namespace manifold
