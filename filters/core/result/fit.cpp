#include "core/result/fit.h"

#include <utility>

#include "core/base/pieces.h"
#include "core/linalg/axes.h"
#include "core/linalg/shelves.h"

namespace manifold {

std::vector<NeighborEdge> weighted_edges(const Graph& graph) {
  const Vector spacings = graph.spacings();
  return weighted_edges(graph, [&](const Edge& edge) { return symmetric_degree(edge, spacings); });
}

void Fit::finish(const Graph& graph, Matrix result) {
  members = all_ids(graph.node_count());
  coordinates = std::move(result);
  strain = node_strain(graph, coordinates);
}

void move_ends(std::vector<NeighborEdge>& edges, const std::vector<Id>& point_of_node) {
  parallel_each(size_of(edges), [&](Index edge) {
    for (Id& end : edges[edge].ends) {
      end = point_of_node[end];
    }
  });
  const auto lacks_end = [](const NeighborEdge& edge) {
    return edge.ends[0] == no_id || edge.ends[1] == no_id;
  };
  edges.erase(std::remove_if(edges.begin(), edges.end(), lacks_end), edges.end());
}

void Fit::extend(Reduction reduction) {
  move_ends(edges, reduction.representatives(coordinates.rows()));
  coordinates = on_principal_axes(reduction.extend(coordinates));
  strain = reduction.copy(strain);
  reductions.push_back(std::move(reduction));
}

Fit rigid_fit(const Samples& samples, const Graph& graph, Index dimension) {
  Fit fit;
  const Matrix shape = samples.leading_axes(working_axes);
  const Index count = samples.count();
  fit.recording.push_back({to_floats(shape), FloatMatrix::Zero(count, shape.cols()),
                           Eigen::VectorXf::Zero(count), Weights()});
  fit.dimension.estimate = fit.dimension.local = count == 1 ? 0 : static_cast<int>(shape.cols());
  fit.is_rigid = true;
  fit.edges = weighted_edges(graph);
  fit.finish(graph, on_principal_axes(shape.leftCols(std::min(dimension, shape.cols()))));
  return fit;
}

std::vector<Fit> fit_each(const Components& components, const Samples& samples, const Graph& graph,
                          const FitOne& fit_one, const Progress& progress) {
  std::vector<Fit> fits(components.members.size());
  if (fits.size() == 1) {
    fits[0] = fit_one(0, samples, graph, progress);
    return fits;
  }
  const auto fit_component = [&](Index component, const Progress& own) {
    const Span<const Id> span = components.members[component];
    std::vector<Id> members(span.begin(), span.end());
    fits[component] = fit_one(static_cast<Id>(component), samples.subset(members),
                              graph.restricted(span, components.place_of_node), own);
    fits[component].members = std::move(members);
  };
  std::vector<Index> sizes(fits.size());
  for (Index component = 0; component < size_of(fits); ++component) {
    sizes[component] = components.members[component].size();
  }
  for_each_piece(sizes, progress, fit_component);
  return fits;
}

bool is_sizeable(const Fit& fit, const Fit& largest) {
  constexpr std::size_t sizeable_fraction = 10;
  return sizeable_fraction * fit.members.size() >= largest.members.size();
}

Dimension joint_dimension(const std::vector<Fit>& fits) {
  Dimension dimension = fits[0].dimension;
  for (const Fit& fit : fits) {
    if (is_sizeable(fit, fits[0]) && fit.dimension.estimate > dimension.estimate) {
      dimension = fit.dimension;
    }
  }
  return dimension;
}

Matrix lay_out(const std::vector<Fit>& fits, Index samples, Index dimension) {
  if (fits.size() == 1) {
    return leading_columns(fits[0].coordinates, dimension);
  }
  std::vector<RowGroup> groups;
  groups.reserve(fits.size());
  for (const Fit& fit : fits) {
    groups.push_back({fit.members, fit.coordinates});
  }
  return side_by_side(groups, samples, dimension);
}

}  // namespace manifold
