#pragma once

#include <functional>
#include <vector>

#include "core/data/options.h"
#include "core/geometry/dimension_figures.h"
#include "core/graph/components.h"
#include "core/reduce/reduction.h"
#include "core/result/recording.h"

namespace manifold {

/// An edge as the user is shown it.
struct NeighborEdge {
  Link ends;
  /// Its weight in the method, in (0, 1]; 0 for an edge that was dropped as a short circuit.
  float degree;
};

/// The edges of a graph, each with the weight degree_of(edge).
template <class DegreeOf>
std::vector<NeighborEdge> weighted_edges(const Graph& graph, const DegreeOf& degree_of) {
  std::vector<NeighborEdge> edges;
  // Room for the dropped ones, which costs nothing until it is used.
  edges.reserve(graph.edges().size() + graph.node_count());
  edges.resize(graph.edges().size());
  parallel_each(size_of(edges), [&](Index index) {
    const Edge& edge = graph.edges()[index];
    edges[index] = {edge.ends, static_cast<float>(degree_of(edge))};
  });
  return edges;
}

/// The same with the symmetric neighbour degrees.
std::vector<NeighborEdge> weighted_edges(const Graph& graph);

/// Moves each end to the point that stands for it, and drops the edges that then lack one.
void move_ends(std::vector<NeighborEdge>& edges, const std::vector<Id>& point_of_node);

/// What a method makes of some samples.
struct Fit {
  /// The samples. The rows and ids below are indices into this list.
  std::vector<Id> members;
  /// Centred, on their principal axes.
  Matrix coordinates;
  Vector strain;
  std::vector<NeighborEdge> edges;
  Dimension dimension;
  /// The RMS strain that the method was left with, by its own rest lengths.
  double spring_strain = 0;
  /// Whether the method came to rest within its iterations.
  bool converged = true;
  /// Whether the samples keep their shape, having no flatter one.
  bool is_rigid = false;

  /// The nodes that the method moved, and how the samples follow them.
  Recording recording;
  Reductions reductions;
  /// In their place, for a fit that is found directly: the members' graph, which the frames unbend.
  Graph body;

  /// Ends the fit at `result`, which is on its principal axes, with all of `graph` as members.
  void finish(const Graph& graph, Matrix result);
  /// Carries the results to the points of `reduction`, and leaves the members to the caller.
  void extend(Reduction reduction);
};

/// The fit that keeps the samples' shape, on at most `dimension` principal axes.
Fit rigid_fit(const Samples& samples, const Graph& graph, Index dimension);

/// Gets a component's number, its samples and its graph.
using FitOne = std::function<Fit(Id, const Samples&, const Graph&, const Progress&)>;

/// One fit for each component, the largest first.
std::vector<Fit> fit_each(const Components& components, const Samples& samples, const Graph& graph,
                          const FitOne& fit_one, const Progress& progress);

/// False for a few outliers that happen to lie together, which say nothing about the data.
bool is_sizeable(const Fit& fit, const Fit& largest);

/// The dimension of the largest fit, raised to that of any other sizeable one.
Dimension joint_dimension(const std::vector<Fit>& fits);

/// The coordinates of all `samples`, centred, on `dimension` axes, with the fits side by side.
Matrix lay_out(const std::vector<Fit>& fits, Index samples, Index dimension);

}  // namespace manifold
