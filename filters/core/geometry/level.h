#pragma once

#include <memory>
#include <vector>

#include "core/search/neighbors.h"

namespace manifold {

/// The samples at one scale: nodes that each stand for the samples within some radius.
struct Level {
  /// Each node's neighbours show its tangent space, and keep a random sheet rigid.
  static constexpr Index usual_neighbors = 12;

  /// The level on which each sample is a node. `samples` must outlive it. `axes` has their places
  /// if they are wide, and is else empty.
  Level(const Samples& samples, Matrix axes, const Progress& progress);

  /// Merges the nodes within `radius` of each other. `may_merge` is empty, or says which nodes.
  [[nodiscard]] std::unique_ptr<Level> thinned(double radius,
                                               const std::vector<char>& may_merge) const;
  /// The level of some of the nodes, which rise.
  [[nodiscard]] std::unique_ptr<Level> subset(const std::vector<Id>& kept) const;

  [[nodiscard]] Index count() const { return nodes.count(); }
  /// The distance from a node to its farthest neighbour.
  [[nodiscard]] double reach(Index node) const {
    return neighbors.distances(node, neighbors.ids.cols() - 1);
  }
  /// The median distance from a sample's node to the nearest one.
  [[nodiscard]] double spacing() const;
  /// The nodes on few enough axes to fit planes to.
  [[nodiscard]] const Matrix& places() const { return axes_.size() > 0 ? axes_ : nodes.points(); }
  /// The nodes of some samples, spread over all; a heavy node may come several times.
  [[nodiscard]] std::vector<Id> probes() const;

 private:
  Level(Samples own, Matrix axes);

  Samples own_;
  Matrix axes_;

 public:
  const Samples& nodes;
  SampleSearch search;
  Neighbors neighbors;
  /// `no_id` for a sample that was left out.
  std::vector<Id> node_of_sample;
  /// The number of samples of each node.
  Vector masses;
  double radius = 0;
};

}  // namespace manifold
