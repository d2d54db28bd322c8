#include "core/api/assemble.h"

#include <Eigen/LU>
#include <utility>

#include "core/base/subset.h"
#include "core/linalg/axes.h"
#include "core/playback/replay.h"
#include "core/playback/unbending.h"
#include "core/result/quality.h"

namespace manifold {
namespace {

// The samples in three axes: their own if they have no more, else the leading principal ones.
Matrix shown_samples(const Samples& samples) {
  if (samples.has_points() && samples.points().cols() <= 3) {
    return leading_columns(samples.points(), 3);
  }
  Matrix leading = samples.leading_axes(3);
  fix_axis_signs(leading);
  return leading_columns(leading, 3);
}

// Where the origin of the shown samples lies in the input, if the input is what they show.
Eigen::RowVector3d shown_offset(const Normalization& normalization) {
  return normalization.is_plain() ? leading_columns(normalization.offset, 3) : Matrix::Zero(1, 3);
}

// The result moves to the origin only from near it: from afar it would leave the camera's view.
Eigen::RowVector3d resting_place(const Matrix& start) {
  constexpr double near_in_radii = 4;
  const Eigen::RowVector3d centre = mean_row(start);
  return centre.norm() > near_in_radii * rms_radius(start) ? centre : Eigen::RowVector3d::Zero();
}

// A solid keeps its handedness: the third axis takes the sign that the deformation leads to.
void keep_handedness(const Track& track, Fit& fit) {
  if (fit.coordinates.cols() >= 3) {
    const Eigen::Matrix3d overlap = track.stages.back().positions.cast<double>().transpose() *
                                    fit.reductions.means(fit.coordinates.leftCols(3));
    if (overlap.determinant() < 0) {
      fit.coordinates.col(2) *= -1;
    }
  }
}

void face_reference(const Presentation& presentation, Fit& fit) {
  const Index axes = std::min(fit.coordinates.cols(), presentation.reference.cols());
  const Matrix reference = rows_of(presentation.reference, fit.members).leftCols(axes);
  std::vector<Id> known;
  for (Id row = 0; row < reference.rows(); ++row) {
    if (reference.row(row).allFinite()) {
      known.push_back(row);
    }
  }
  if (size_of(known) > axes) {
    const Matrix own = rows_of(fit.coordinates, known).leftCols(axes);
    const Matrix overlap = own.transpose() * centred(rows_of(reference, known));
    // A mesh or solid already has the right handedness, so it must not be mirrored.
    const Mirroring mirroring =
        fit.body.node_count() > 0 ? Mirroring::forbidden : Mirroring::allowed;
    fit.coordinates.leftCols(axes) *= nearest_rotation(overlap, mirroring);
  }
}

// Sums the field over the fits, and averages the rest by their sizes.
std::vector<Iteration> joint_history(const std::vector<Fit>& fits,
                                     const std::vector<std::shared_ptr<const Motion>>& motions,
                                     Index samples) {
  std::vector<Iteration> history;
  for (const auto& motion : motions) {
    history.resize(std::max(history.size(), motion->history.size()));
  }
  for (std::size_t index = 0; index < fits.size(); ++index) {
    const Motion& motion = *motions[index];
    const double share = static_cast<double>(motion.members.size()) / static_cast<double>(samples);
    std::vector<Iteration> own = motion.history;
    own.resize(history.size(), own.back());
    // The last row describes the result itself, not the solver's nodes.
    own.back().variance_ratios =
        variance_ratios(principal_axes(fits[index].coordinates, output_dimension_limit).variances);
    own.back().mean_strain = fits[index].strain.mean();
    for (std::size_t row = 0; row < history.size(); ++row) {
      const Iteration& part = own[row];
      Iteration& whole = history[row];
      for (int axis = 0; axis < recorded_axes; ++axis) {
        whole.variance_ratios[axis] += share * part.variance_ratios[axis];
      }
      whole.repulsion_weight += share * motion.unit * part.repulsion_weight;
      whole.elastic_weight += share * part.elastic_weight;
      whole.field_sum += motion.unit * part.field_sum;
      whole.mean_strain += share * part.mean_strain;
    }
  }
  return history;
}

std::vector<NeighborEdge> join_edges(std::vector<Fit>& fits, const std::vector<Edge>& dropped) {
  std::vector<NeighborEdge> edges;
  if (fits.size() == 1) {
    edges.swap(fits[0].edges);
  }
  for (const Fit& fit : fits) {
    for (const auto& [ends, degree] : fit.edges) {
      edges.push_back({{fit.members[ends[0]], fit.members[ends[1]]}, degree});
    }
  }
  for (const Edge& edge : dropped) {
    edges.push_back({edge.ends, 0});
  }
  return edges;
}

// All but the frames, the edges and the history, still in the samples' units.
Outcome summarize(const Samples& samples, const std::vector<Fit>& fits, int dimension) {
  Outcome outcome;
  outcome.dimension = joint_dimension(fits);
  outcome.coordinates = lay_out(
      fits, samples.count(), dimension > 0 ? dimension : std::max(1, outcome.dimension.estimate));
  if (!outcome.coordinates.allFinite()) {
    throw SolverError("The solver's result is not finite.");
  }
  outcome.components.resize(samples.count());
  outcome.outliers.resize(samples.count());
  outcome.strain.resize(samples.count());
  for (Id component = 0; component < size_of(fits); ++component) {
    const Fit& fit = fits[component];
    outcome.strain(fit.members) = fit.strain;
    for (const Id member : fit.members) {
      outcome.components[member] = component;
    }
    outcome.converged = outcome.converged && fit.converged;
  }
  outcome.quality = measure_quality(samples, outcome.coordinates);
  outcome.quality.strain = outcome.strain.norm() / std::sqrt(samples.count());
  const Vector variances = outcome.coordinates.colwise().squaredNorm();
  outcome.variance_ratios = variances / (variances.sum() > 0 ? variances.sum() : 1);
  return outcome;
}

}  // namespace

Outcome assemble(const Samples& samples, std::vector<Fit> fits, const std::vector<Edge>& dropped,
                 const Presentation& presentation) {
  constexpr Index unbending_steps = 40;
  const double unit = presentation.normalization.unit;
  Ends ends{shown_samples(samples), {}};
  std::vector<Track> tracks(fits.size());
  for (std::size_t index = 0; index < fits.size(); ++index) {
    Fit& fit = fits[index];
    if (!fit.recording.empty()) {
      tracks[index] = track_of(std::move(fit.recording),
                               centred(fit.reductions.means(rows_of(ends.start, fit.members))));
      keep_handedness(tracks[index], fit);
    }
    if (presentation.reference.size() > 0) {
      face_reference(presentation, fit);
    }
  }

  Outcome outcome = summarize(samples, fits, presentation.output_dimension);
  outcome.coordinates *= unit;
  ends.start = (unit * ends.start).rowwise() + shown_offset(presentation.normalization);
  outcome.origin = resting_place(ends.start);
  ends.end = leading_columns(outcome.coordinates, 3).rowwise() + outcome.origin;
  outcome.edges = join_edges(fits, dropped);
  std::vector<std::shared_ptr<const Motion>> motions(fits.size());
  const auto animate = [&](Index index) {
    Fit& fit = fits[index];
    const Unbending::Effort effort{
        std::min<Index>(unbending_steps, presentation.maximum_iterations),
        static_cast<double>(fit.members.size()) / static_cast<double>(samples.count())};
    if (tracks[index].stages.empty()) {
      motions[index] = std::make_shared<Unbending>(std::move(fit.members), std::move(fit.body),
                                                   unit, ends, effort);
    } else {
      motions[index] = std::make_shared<Replay>(std::move(fit.members), std::move(fit.reductions),
                                                std::move(tracks[index]), unit, ends);
    }
  };
  parallel_jobs(size_of(fits), animate);
  outcome.history = joint_history(fits, motions, samples.count());
  outcome.player = Player(std::move(ends), outcome.strain, std::move(motions));
  return outcome;
}

}  // namespace manifold
