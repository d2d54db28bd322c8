#include "core/deformation/piece.h"

#include <utility>

#include "core/analysis/pca.h"
#include "core/base/subset.h"
#include "core/deformation/accelerated.h"
#include "core/deformation/stepwise.h"
#include "core/graph/coarse_graph.h"

namespace manifold {
namespace {

// Wide samples deform in this many of their principal axes, with rest lengths from all of them.
constexpr Index working_axes = output_dimension_limit;

// More nodes would not make a sheet more accurate.
constexpr Index coarse_nodes = 1500;

// The patches of the coarse level, or a patch for each sample.
Patches coarse_patches(const Graph& graph, bool is_surface) {
  const Index samples = graph.node_count();
  if (is_surface) {
    // A surface's springs only show the way; its result comes from its triangles.
    constexpr Index least = 100;
    constexpr Index most = 600;
    constexpr Index vertices_per_patch = 16;
    return grow_patches(graph, std::clamp(samples / vertices_per_patch, least, most));
  }
  return grow_patches(graph, is_coarsened(samples) ? coarse_nodes : samples);
}

Piece run_solver(const Samples& samples, const Graph& graph, bool is_surface,
                 const DeformationOptions& options, const Progress& progress) {
  Piece piece;
  const int dimension = options.output_dimension;
  if (options.solver == Solver::stepwise) {
    piece.run = run_stepwise(graph, samples.leading_axes(stepwise_axes), options, progress);
    return piece;
  }
  const Matrix start = samples.leading_axes(working_axes);
  progress.report("Coarsening", 0);
  Patches patches = coarse_patches(graph, is_surface);
  if (patches.members.size() == samples.count()) {
    piece.run = run_accelerated(graph, start, dimension, options.maximum_iterations, progress);
    return piece;
  }
  const Matrix centres = patches.means(start);
  const Graph coarse = coarse_graph(graph, start, patches, centres);
  piece.lift = Lift(start, std::move(patches), centres, coarse);
  piece.run = run_accelerated(coarse, centres, dimension, options.maximum_iterations, progress);
  return piece;
}

// Turns coordinates onto their principal axes. A surface keeps its upper side up.
Matrix on_principal_axes(const Matrix& coordinates, Mirroring mirroring) {
  const PrincipalAxes pca = principal_axes(coordinates, coordinates.cols());
  Matrix turned = pca.project(coordinates);
  fix_axis_signs(turned);
  if (mirroring == Mirroring::forbidden) {
    const Eigen::Matrix2d overlap = coordinates.transpose() * turned;
    if (overlap(0, 0) * overlap(1, 1) < overlap(0, 1) * overlap(1, 0)) {
      turned.col(1) *= -1;
    }
  }
  return turned;
}

// Coarse edges cut across bends, so the coarse level comes out a little small. Where the samples'
// own edges agree closely on by how much, they give the true scale.
double true_scale(const Graph& graph, const Matrix& coordinates) {
  constexpr double agreement = 1.02;
  const auto ratio_at = [&](double share) {
    return sampled_quantile(size_of(graph.edges()), share, [&](Id index) {
      const Edge& edge = graph.edges()[index];
      return edge.length / (coordinates.row(edge.ends[0]) - coordinates.row(edge.ends[1])).norm();
    });
  };
  const double low = ratio_at(0.25);
  const double high = ratio_at(0.75);
  return high < agreement * low ? (low + high) / 2 : 1;
}

Piece flatten_piece(const Samples& samples, const Graph& graph,
                    const std::vector<Triangle>& triangles, const DeformationOptions& options,
                    const Progress& progress) {
  const bool is_surface = !triangles.empty();
  const double springs_share = is_surface ? 0.2 : 1;
  // Two samples have nothing to unfold.
  Piece piece = samples.count() <= 2 ? rigid_piece(samples, 1)
                                     : run_solver(samples, graph, is_surface, options,
                                                  progress.part(0, springs_share));
  if (is_surface) {
    piece.coordinates = on_principal_axes(
        flatten_surface(samples.points(), triangles, progress.part(springs_share, 1)),
        Mirroring::forbidden);
    piece.run.converged = true;
  } else {
    piece.coordinates =
        on_principal_axes(piece.lift.affine(piece.run.coordinates), Mirroring::allowed);
    if (piece.run.coordinates.rows() < samples.count()) {
      piece.coordinates *= true_scale(graph, piece.coordinates);
    }
  }
  piece.members = all_ids(samples.count());
  piece.strain = node_strain(graph, piece.coordinates);
  return piece;
}

}  // namespace

bool is_coarsened(Index samples) {
  // Smaller patches would save little and be uneven.
  constexpr Index least_patch = 3;
  return samples >= least_patch * coarse_nodes;
}

Piece rigid_piece(const Samples& samples, Index dimension) {
  Piece piece;
  Run& run = piece.run;
  const Matrix shape = samples.leading_axes(working_axes);
  const Index count = samples.count();
  run.stages.push_back({shape.cast<float>(), FloatMatrix::Zero(count, shape.cols()),
                        Eigen::VectorXf::Zero(count), Weights()});
  run.coordinates = shape.leftCols(std::min(dimension, shape.cols()));
  run.dimension.estimate = run.dimension.local = count == 1 ? 0 : static_cast<int>(shape.cols());
  piece.members = all_ids(count);
  piece.coordinates = on_principal_axes(run.coordinates, Mirroring::allowed);
  piece.strain = Vector::Zero(count);
  return piece;
}

std::vector<Piece> flatten_components(const Samples& samples, const Graph& graph,
                                      const std::vector<Triangle>& triangles,
                                      const DeformationOptions& options, const Progress& progress) {
  const std::vector<Id> component_of = graph.components();
  const Lists<Id> components = members_by_label(component_of);
  std::vector<Piece> pieces(components.size());
  if (components.size() == 1) {
    pieces[0] = flatten_piece(samples, graph, triangles, options, progress);
    return pieces;
  }
  std::vector<Id> place(samples.count());
  for (Index component = 0; component < components.size(); ++component) {
    for (Id index = 0; index < components[component].size(); ++index) {
      place[components[component][index]] = index;
    }
  }
  std::vector<std::vector<Triangle>> own_triangles(components.size());
  for (const auto [a, b, c] : triangles) {
    own_triangles[component_of[a]].push_back({place[a], place[b], place[c]});
  }
  std::vector<Id> order = all_ids(components.size());
  std::stable_sort(order.begin(), order.end(), [&](Id first, Id second) {
    return components[first].size() > components[second].size();
  });

  double done = 0;
  for (Index rank = 0; rank < size_of(order); ++rank) {
    const Span<const Id> span = components[order[rank]];
    std::vector<Id> members(span.begin(), span.end());
    const double share = static_cast<double>(span.size()) / static_cast<double>(samples.count());
    pieces[rank] =
        flatten_piece(samples.subset(members), graph.restricted(span, place),
                      own_triangles[order[rank]], options, progress.part(done, done + share));
    pieces[rank].members = std::move(members);
    done += share;
  }
  return pieces;
}

}  // namespace manifold
