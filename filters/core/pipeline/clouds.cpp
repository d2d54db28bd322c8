#include "core/pipeline/clouds.h"

#include <algorithm>
#include <utility>

#include "core/base/subset.h"
#include "core/deformation/components.h"
#include "core/graph/clumps.h"
#include "core/graph/scan_lines.h"
#include "core/interpolation/riders.h"
#include "core/output/assemble.h"
#include "core/output/points.h"
#include "core/pipeline/neighbor_choice.h"
#include "core/samples/gather.h"

namespace manifold {
namespace {

// Groups that each fill all the axes of the input need no new layout: they are flat, and apart.
bool stays_in_place(const Samples& samples, const std::vector<Piece>& pieces,
                    const DeformationOptions& options) {
  const auto has_changed = [&](const Piece& piece) {
    return is_sizeable(piece, pieces[0]) && !piece.run.is_rigid;
  };
  if (pieces.size() == 1 || std::any_of(pieces.begin(), pieces.end(), has_changed)) {
    return false;
  }
  // Centred together with a fill value such as 1e30, a group would lose all its digits.
  constexpr double widest_spread = 1e6;
  const Matrix axes = samples.leading_axes(working_axes);
  return axes.cols() == pieces[0].coordinates.cols() &&
         (options.output_dimension == 0 || options.output_dimension >= axes.cols()) &&
         rms_radius(axes) < widest_spread * rms_radius(pieces[0].coordinates);
}

Embedding deform_samples(const Samples& samples, const DeformationOptions& options,
                         const Presentation& presentation, const Progress& progress);

// Near duplicates, and the samples along a scan line, would use up each other's neighbours. One of
// each clump is fitted, and the others ride on those.
Embedding deform_clumps(const Samples& samples, const std::vector<Id>& clump_of_sample,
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
  return with_riders(deform_samples(samples.subset(fitted), options, presentation, progress),
                     rows_of(axes, fitted), axes, std::move(place),
                     presentation.normalization.unit);
}

Embedding deform_samples(const Samples& samples, const DeformationOptions& options,
                         const Presentation& presentation, const Progress& progress) {
  Flattening flattening;
  if (samples.count() == 1) {
    flattening.pieces.push_back(rigid_piece(samples, 1));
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
  if (!stays_in_place(samples, flattening.pieces, options)) {
    return assemble(samples, std::move(flattening.graph), std::move(flattening.pieces),
                    presentation);
  }
  std::vector<Id> components = Components(flattening.graph.graph).component_of_node;
  std::vector<Piece> whole(1, rigid_piece(samples, working_axes));
  whole[0].run.dimension = joint_dimension(flattening.pieces);
  Embedding embedding =
      assemble(samples, std::move(flattening.graph), std::move(whole), presentation);
  embedding.components = std::move(components);
  return embedding;
}

}  // namespace

Embedding deform_cloud(const Input& input, const DeformationOptions& options,
                       const Progress& progress) {
  GatheredSamples gathered =
      gather_samples(input.features, options.distance, progress.part(0, 0.1));
  const Presentation presentation{
      gathered.normalization, options.output_dimension, options.maximum_iterations,
      rows_if_any(input.reference, first_rows(gathered.sample_of_row, gathered.samples.count()))};
  return select_points(
      deform_samples(gathered.samples, options, presentation, progress.part(0.1, 1)),
      std::move(gathered.sample_of_row), input.features.rows());
}

}  // namespace manifold
