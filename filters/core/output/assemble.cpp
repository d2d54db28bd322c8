#include "core/output/assemble.h"

#include <Eigen/LU>
#include <memory>
#include <utility>

#include "core/analysis/axes.h"
#include "core/analysis/quality.h"
#include "core/base/subset.h"
#include "core/output/animation.h"
#include "core/output/layout.h"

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
  const bool is_input = normalization.offset.size() <= 3 && !normalization.unit_rows &&
                        (normalization.scale.array() * normalization.unit == 1).all();
  return is_input ? leading_columns(normalization.offset, 3) : Matrix::Zero(1, 3);
}

// The result moves to the origin only from near it: from afar it would leave the view, and race.
Eigen::RowVector3d resting_place(const Matrix& start) {
  constexpr double near_in_radii = 4;
  const Eigen::RowVector3d centre = mean_row(start);
  return centre.norm() > near_in_radii * rms_radius(start) ? centre : Eigen::RowVector3d::Zero();
}

// A solid keeps its handedness: the third axis takes the sign that the deformation leads to.
void keep_handedness(const Track& track, Piece& piece) {
  if (piece.coordinates.cols() >= 3) {
    const Eigen::Matrix3d overlap = track.stages.back().positions.cast<double>().transpose() *
                                    piece.lift.means(piece.coordinates.leftCols(3));
    if (overlap.determinant() < 0) {
      piece.coordinates.col(2) *= -1;
    }
  }
}

void face_reference(const Presentation& presentation, Piece& piece) {
  const Index axes = std::min(piece.coordinates.cols(), presentation.reference.cols());
  const Matrix reference = rows_of(presentation.reference, piece.members).leftCols(axes);
  std::vector<Id> known;
  for (Id row = 0; row < reference.rows(); ++row) {
    if (reference.row(row).allFinite()) {
      known.push_back(row);
    }
  }
  if (size_of(known) > axes) {
    const Matrix own = rows_of(piece.coordinates, known).leftCols(axes);
    const Matrix overlap = own.transpose() * centred(rows_of(reference, known));
    const Mirroring mirroring = axes == 2 ? presentation.mirroring : Mirroring::allowed;
    piece.coordinates.leftCols(axes) *= nearest_rotation(overlap, mirroring);
  }
}

// Sums the field over the pieces, and averages the rest by their sizes.
void add_history(const std::vector<Iteration>& own, double share, double unit,
                 std::vector<Iteration>& history) {
  for (std::size_t row = 0; row < history.size(); ++row) {
    const Iteration& part = own[std::min(row, own.size() - 1)];
    Iteration& whole = history[row];
    for (int axis = 0; axis < recorded_axes; ++axis) {
      whole.variance_ratios[axis] += share * part.variance_ratios[axis];
    }
    whole.repulsion_weight += share * unit * part.repulsion_weight;
    whole.elastic_weight += share * part.elastic_weight;
    whole.field_sum += unit * part.field_sum;
    whole.mean_strain += share * part.mean_strain;
  }
}

std::vector<NeighborEdge> list_edges(const NeighborGraph& graph) {
  const Vector spacings = graph.graph.spacings();
  std::vector<NeighborEdge> edges;
  edges.reserve(graph.graph.edges().size() + graph.dropped.size());
  for (const Edge& edge : graph.graph.edges()) {
    edges.push_back({edge.ends, static_cast<float>(symmetric_degree(edge, spacings))});
  }
  for (const Edge& edge : graph.dropped) {
    edges.push_back({edge.ends, 0});
  }
  return edges;
}

// All but the frames, the edges and the history, still in the samples' units.
Embedding summarize(const Samples& samples, const std::vector<Piece>& pieces, int dimension) {
  Embedding embedding;
  embedding.dimension = joint_dimension(pieces);
  embedding.coordinates =
      lay_out(pieces, samples.count(),
              dimension > 0 ? dimension : std::max(1, embedding.dimension.estimate));
  if (!embedding.coordinates.allFinite()) {
    throw SolverError("The solver's result is not finite.");
  }
  embedding.components.resize(samples.count());
  embedding.strain.resize(samples.count());
  for (Id component = 0; component < size_of(pieces); ++component) {
    const Piece& piece = pieces[component];
    embedding.strain(piece.members) = piece.strain;
    for (const Id member : piece.members) {
      embedding.components[member] = component;
    }
    embedding.converged = embedding.converged && piece.run.converged;
  }
  embedding.quality = measure_quality(samples, embedding.coordinates);
  embedding.quality.strain = embedding.strain.norm() / std::sqrt(samples.count());
  const Vector variances = embedding.coordinates.colwise().squaredNorm();
  embedding.variance_ratios = variances / (variances.sum() > 0 ? variances.sum() : 1);
  return embedding;
}

}  // namespace

bool is_sizeable(const Piece& piece, const Piece& largest) {
  constexpr std::size_t sizeable_fraction = 10;
  return sizeable_fraction * piece.members.size() >= largest.members.size();
}

Dimension joint_dimension(const std::vector<Piece>& pieces) {
  Dimension dimension = pieces[0].run.dimension;
  for (const Piece& piece : pieces) {
    if (is_sizeable(piece, pieces[0]) && piece.run.dimension.estimate > dimension.estimate) {
      dimension = piece.run.dimension;
    }
  }
  return dimension;
}

Embedding assemble(const Samples& samples, NeighborGraph graph, std::vector<Piece> pieces,
                   const Presentation& presentation) {
  // Enough frames to turn and move smoothly, however soon the solver was done.
  constexpr Index least_iterations = 40;
  const double unit = presentation.normalization.unit;
  Matrix start = shown_samples(samples);
  std::vector<Track> tracks;
  Index last = std::min<Index>(least_iterations, presentation.maximum_iterations);
  for (Piece& piece : pieces) {
    tracks.push_back(track_of(std::move(piece.run.stages),
                              centred(piece.lift.means(rows_of(start, piece.members)))));
    keep_handedness(tracks.back(), piece);
    if (presentation.reference.size() > 0) {
      face_reference(presentation, piece);
    }
    last = std::max(last, size_of(tracks.back().stages) - 1);
  }

  Embedding embedding = summarize(samples, pieces, presentation.output_dimension);
  embedding.coordinates *= unit;
  start = (unit * start).rowwise() + shown_offset(presentation.normalization);
  embedding.origin = resting_place(start);
  const auto animation = std::make_shared<Animation>(
      std::move(start), leading_columns(embedding.coordinates, 3).rowwise() + embedding.origin,
      embedding.strain, last);
  embedding.history.resize(last + 1);
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    Piece& piece = pieces[index];
    const double share =
        static_cast<double>(piece.members.size()) / static_cast<double>(samples.count());
    // The last row describes the result itself, not the solver's nodes.
    std::vector<Iteration>& own = tracks[index].history;
    own.resize(last + 1, own.back());
    own.back().variance_ratios =
        variance_ratios(principal_axes(piece.coordinates, output_dimension_limit).variances);
    own.back().mean_strain = piece.strain.mean();
    add_history(own, share, unit, embedding.history);
    animation->add(std::move(piece.members), std::move(piece.lift), std::move(tracks[index]), unit);
  }
  embedding.frame = [animation](Index iteration) { return animation->frame(iteration); };
  embedding.neighbor_count = graph.neighbor_count;
  embedding.edges = [kept = std::make_shared<const NeighborGraph>(std::move(graph))] {
    return list_edges(*kept);
  };
  return embedding;
}

}  // namespace manifold
