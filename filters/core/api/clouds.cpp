#include "core/api/clouds.h"

#include <algorithm>
#include <utility>

#include "core/api/assemble.h"
#include "core/api/extend.h"
#include "core/base/subset.h"
#include "core/data/gather.h"
#include "core/geometry/clumps.h"
#include "core/geometry/scan_lines.h"
#include "core/methods/springs/neighbor_choice.h"

namespace manifold {
namespace {

// Groups that each fill all the axes of the input need no new layout: they are flat, and apart.
bool stays_in_place(const Samples& samples, const std::vector<Fit>& fits,
                    const DeformationOptions& options) {
  const auto has_changed = [&](const Fit& fit) {
    return is_sizeable(fit, fits[0]) && !fit.is_rigid;
  };
  if (fits.size() == 1 || std::any_of(fits.begin(), fits.end(), has_changed)) {
    return false;
  }
  // Centred together with a fill value such as 1e30, a group would lose all its digits.
  constexpr double widest_spread = 1e6;
  const Matrix axes = samples.leading_axes(working_axes);
  return axes.cols() == fits[0].coordinates.cols() &&
         (options.output_dimension == 0 || options.output_dimension >= axes.cols()) &&
         rms_radius(axes) < widest_spread * rms_radius(fits[0].coordinates);
}

Outcome deform_samples(const Samples& samples, const DeformationOptions& options,
                       const Presentation& presentation, const Progress& progress);

// Near duplicates, and the samples along a scan line, would use up each other's neighbours. One of
// each clump is fitted, and the others follow those.
Outcome deform_clumps(const Samples& samples, const std::vector<Id>& clump_of_sample,
                      const DeformationOptions& options, Presentation presentation,
                      const Progress& progress) {
  std::vector<Id> fitted;
  std::vector<Id> place(samples.count(), no_id);
  for (Id sample = 0; sample < samples.count(); ++sample) {
    if (clump_of_sample[sample] == size_of(fitted)) {
      place[sample] = clump_of_sample[sample];
      fitted.push_back(sample);
    }
  }
  presentation.reference = rows_if_any(presentation.reference, fitted);
  const bool is_narrow = samples.has_points() && samples.points().cols() <= working_axes;
  const Matrix axes = is_narrow ? samples.points() : samples.leading_axes(working_axes);
  Outcome outcome = deform_samples(samples.subset(fitted), options, presentation, progress);
  extend_to_points(outcome, rows_of(axes, fitted), axes, std::move(place),
                   presentation.normalization.unit);
  return outcome;
}

Outcome deform_samples(const Samples& samples, const DeformationOptions& options,
                       const Presentation& presentation, const Progress& progress) {
  Flattening flattening;
  if (samples.count() == 1) {
    flattening.fits.push_back(rigid_fit(samples, Graph(1, {}), 1));
  } else {
    const SampleSearch search(samples);
    const Neighbors neighbors =
        search.around_all(neighbors_to_find(samples.count(), options), progress.part(0, 0.3));
    std::vector<Id> clumps = find_clumps(samples, neighbors);
    if (clumps.empty()) {
      clumps = find_scan_stretches(samples, search, neighbors);
    }
    if (!clumps.empty()) {
      return deform_clumps(samples, clumps, options, presentation, progress.part(0.3, 1));
    }
    flattening = flatten_by_neighbors(samples, search, neighbors, options, progress.part(0.3, 0.9));
  }
  progress.report("Measuring quality", 0.9);
  auto& [graph, fits] = flattening;
  const bool stays = stays_in_place(samples, fits, options);
  if (stays) {
    const Dimension dimension = joint_dimension(fits);
    fits.assign(1, rigid_fit(samples, graph.graph, working_axes));
    fits[0].dimension = dimension;
  }
  Outcome outcome = assemble(samples, std::move(fits), graph.dropped, presentation);
  outcome.neighbor_count = graph.neighbor_count;
  if (stays) {
    outcome.components = Components(graph.graph).component_of_node;
  }
  return outcome;
}

}  // namespace

Outcome deform_cloud(const Input& input, const DeformationOptions& options,
                     const Progress& progress) {
  GatheredSamples gathered =
      gather_samples(input.features, options.distance, progress.part(0, 0.1));
  const Presentation presentation{
      gathered.normalization, options.output_dimension, options.maximum_iterations,
      rows_if_any(input.reference, first_rows(gathered.sample_of_row, gathered.samples.count()))};
  Outcome outcome = deform_samples(gathered.samples, options, presentation, progress.part(0.1, 1));
  extend(outcome, {Reduction::to_nearest(std::move(gathered.sample_of_row)), {}, {}},
         input.features.rows());
  return outcome;
}

}  // namespace manifold
