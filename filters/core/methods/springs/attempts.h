#pragma once

#include <functional>
#include <vector>

#include "core/geometry/local_geometry.h"
#include "core/geometry/neighbor_graph.h"
#include "core/result/fit.h"
#include "core/result/verdict.h"

namespace manifold {

/// A graph of so few neighbours is not rigid, and credible only for a curve.
constexpr int floppy_count = 4;

/// Springs rest on straight chords, or on arcs along a manifold. Or it is laid out straight.
enum class Way { chords, arcs, straight };

/// A graph of a level's nodes, and what it flattens into.
struct Attempt {
  NeighborGraph graph;
  std::vector<Fit> fits;
  Verdict verdict;
  Way way = Way::chords;
  /// Whether rebuilding the samples showed that no other way is needed.
  bool is_settled = false;
  /// Whether it has one more axis than was first estimated.
  bool is_widened = false;
  /// Whether the usual way gave a map that was not sound.
  bool has_failed_once = false;
};

/// Gets the first attempt at a manifold, and returns whether to stop there.
using GivesWay = std::function<bool(const Attempt&)>;

/// The level's graph at a neighbour count; 0 is the usual one.
NeighborGraph graph_with(const LocalGeometry& geometry, Index count);

/// Flattens with the neighbour count that is given. If none is, a manifold gets the usual one, and
/// other ways only if its map fails. Other data has no such test, and gets the count that keeps
/// most neighbours: a loop of images needs 2 or 3.
Attempt best_attempt(const LocalGeometry& geometry, const DeformationOptions& options,
                     const GivesWay& gives_way, const Progress& progress);

}  // namespace manifold
