#include "core/geometry/local_geometry.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/data/bulk.h"
#include "core/data/options.h"
#include "core/geometry/clutter.h"
#include "core/geometry/dimension.h"
#include "core/geometry/tangents.h"
#include "core/graph/joined.h"

namespace manifold {
namespace {

// Thickness is the variance of the first axis off a manifold, over that of the last one along it.
constexpr double flat = 0.08;
constexpr double barely_flat = 0.2;
// A thickness above this is rough. Creases and strays stay below it, while noise that is wider than
// the spacing gives 0.5.
constexpr double rough = 0.35;
// The usual 12 neighbours are too few to show a tangent space of this many axes.
constexpr Index most_axes = 5;

// The variances of the neighbourhoods of some probes, a row for each.
Matrix local_spectra(const Level& level, Index neighbors) {
  const std::vector<Id> probes = level.probes();
  const Neighbors near = level.search.around(probes, std::min(neighbors, level.count() - 1));
  Matrix spectra(size_of(probes), level.places().cols());
  const auto measure = [&](Index probe) {
    spectra.row(probe) =
        local_axes(level.places(), level.masses, probes[probe], near.of(probe)).variances;
  };
  parallel_each(spectra.rows(), measure, spectra.rows() / 4 + 1);
  return spectra;
}

// A quantile of the ratio of two axes' variances.
double ratio_of(const Matrix& spectra, Index axis, Index other_axis, double share = 0.5) {
  return sampled_quantile(spectra.rows(), share, [&](Id probe) {
    return spectra(probe, axis) / (spectra(probe, other_axis) + std::numeric_limits<double>::min());
  });
}

// False where the nearest few neighbours keep to one clump or scan line. Along a curve, the others
// bridge the gaps that chance leaves.
bool hangs_together(const Level& level, bool is_curve) {
  constexpr Index few = 4;
  // Two nodes are linked only within this multiple of the other node's own neighbour distance, so
  // that strays link nothing.
  constexpr double mutual = 1.5;
  constexpr double in_line = 0.9;
  const Neighbors& near = level.neighbors;
  DisjointSets groups = joined_by(level.count(), level.count(), [&](Id node, const auto& join) {
    for (Index rank = 0; rank < (is_curve ? near.ids.cols() : few); ++rank) {
      const Id other = near.ids(node, rank);
      if (rank < few
              ? near.distances(node, rank) < mutual * near.distances(other, few - 1)
              : std::abs(level.nodes.cosine_at(node, other, near.ids(node, few - 1))) > in_line &&
                    std::abs(level.nodes.cosine_at(other, node, near.ids(other, few - 2))) >
                        in_line) {
        join(node, other);
      }
    }
  });
  Vector masses = Vector::Zero(level.count());
  for (Id node = 0; node < level.count(); ++node) {
    masses[groups.find(node)] += level.masses[node];
  }
  // Less than a half, so that data made of two separate sheets also counts as hanging together.
  constexpr double large_share = 0.4;
  return masses.maxCoeff() > large_share * masses.sum();
}

// How a level looks from close by.
struct Look {
  std::shared_ptr<const Level> level;
  /// Where the local variances drop the most.
  int dimension = 0;
  double thickness = barely_flat;
  bool is_whole = false;
  /// Whether a good part of it is far from flat.
  bool has_rough_places = false;
  /// Whether it spreads over so many axes that no noise can hide a manifold.
  bool is_formless = false;
};

Look look_at(std::shared_ptr<const Level> level) {
  constexpr double good_part = 0.2;
  const Matrix spectra = local_spectra(*level, Level::usual_neighbors);
  const double heavy_nodes = std::pow(level->masses.sum(), 2) / level->masses.squaredNorm();
  Look look{std::move(level)};
  for (int axes = 1; axes < spectra.cols() && axes < most_axes && look.thickness > flat; ++axes) {
    const double thickness = ratio_of(spectra, axes, axes - 1);
    if (thickness < look.thickness && (axes == 1 ? 3 : 1) * heavy_nodes >= least_nodes) {
      look.dimension = axes;
      look.thickness = thickness;
      look.has_rough_places = ratio_of(spectra, axes, axes - 1, 1 - good_part) > rough;
    }
  }
  look.is_whole = hangs_together(*look.level, look.dimension == 1);
  look.is_formless = spectra.cols() > most_axes && ratio_of(spectra, most_axes, 0) > flat;
  return look;
}

// The nodes that most of their neighbours find not to be flat.
std::vector<char> rough_nodes(const Level& level, int dimension) {
  Eigen::VectorXi votes(level.count());
  parallel_each(level.count(), [&](Index node) {
    const Vector variances =
        local_axes(level.places(), level.masses, static_cast<Id>(node), level.neighbors.of(node))
            .variances;
    votes[node] = variances[dimension] > flat * variances[dimension - 1] ? 1 : -1;
  });
  std::vector<char> is_rough(level.count());
  for (Id node = 0; node < level.count(); ++node) {
    is_rough[node] = static_cast<char>(votes(level.neighbors.ids.row(node)).sum() > 0);
  }
  return is_rough;
}

// Thins the samples step by step until they are flat and hang together; where most are so already,
// only the others. Failing that, returns the flattest level or, with no dimension, the finest one
// that is free of near duplicates.
Look find_manifold(std::shared_ptr<const Level> level, const Progress& progress) {
  // Each radius halves the nodes of a sheet, and so at least halves what noise adds to the
  // thickness.
  constexpr double growth = 1.4;
  // Nodes that lie this many radii apart are clumps of near duplicates.
  constexpr double leap = 4;
  // The share of the nodes that a step leaves once only a few rough ones remain.
  constexpr double stalled = 0.97;
  Look best{level};
  while (level->count() > 2 * Level::usual_neighbors) {
    progress.report("Measuring the local geometry", 1);
    const double spacing = level->spacing();
    // Between small clumps, any neighbourhood looks flat.
    if (level->radius > 0 && spacing > leap * level->radius &&
        (best.dimension == 0 || level->masses.mean() < 2 * Level::usual_neighbors)) {
      best = {level};
    }
    Look look = look_at(level);
    const bool is_manifold = look.is_whole && look.dimension >= std::max(1, best.dimension);
    if (is_manifold && look.thickness < flat && !look.has_rough_places) {
      return look;
    }
    if (look.is_whole &&
        (look.is_formless || (best.dimension == 1 && !best.is_whole &&
                              level->places().cols() == 2 && look.dimension == 0))) {
      // Scan lines that fill a plane have merged into a level with no thin axis, so stop here.
      return look.is_formless ? best : Look{level};
    }
    const bool is_flatter = best.thickness >= flat && growth * look.thickness < best.thickness;
    if (look.dimension > 0 &&
        (best.dimension == 0 || is_flatter || (is_manifold && !best.is_whole))) {
      best = look;
    } else if (best.is_whole && best.thickness >= flat) {
      // The noise is gone, and thinning only brings out the bends.
      return best;
    }
    const bool is_mostly_done = is_manifold && look.thickness < flat;
    const auto before = static_cast<double>(level->count());
    level =
        level->thinned(std::max(growth * level->radius, (level->radius > 0 ? 1 : growth) * spacing),
                       is_mostly_done ? rough_nodes(*level, look.dimension) : std::vector<char>());
    if (is_mostly_done && static_cast<double>(level->count()) > stalled * before) {
      return best;
    }
  }
  return best;
}

// A level without a manifold has merged most near duplicates, but any that are left would make the
// distances to neighbours look like those of fewer dimensions.
std::shared_ptr<const Level> without_twins(const Level& level) {
  constexpr double share_of_reach = 0.125;
  const double reach =
      sampled_quantile(level.count(), 0.5, [&](Id node) { return level.reach(node); });
  return level.thinned(std::max(level.radius, share_of_reach * reach), {});
}

// Finds the manifold, and checks it against the local dimension, which is written to `local`.
// Merging must remove only noise, which fills all axes. So if the samples clearly show a higher
// dimension that does not fill all axes, that one is taken.
Look reconciled(const std::shared_ptr<const Level>& finest, LocalDimension& local,
                const Progress& progress) {
  constexpr Index enough = 300;
  Look look = find_manifold(finest, progress);
  const std::shared_ptr<const Level> measured =
      look.dimension > 0 || look.level == finest ? finest : without_twins(*look.level);
  local = measure_local_dimension(*measured);
  const auto has_more_axes = [&] {
    return finest->nodes.compact(spread_subset(finest->count(), enough))
               .leading_axes(local.value + 1)
               .cols() > local.value;
  };
  if (measured->count() >= least_nodes && (look.dimension > 0 ? local.is_clear : local.is_finest) &&
      local.value > look.dimension && has_more_axes()) {
    return {measured, local.value < most_axes ? local.value : 0};
  }
  if (look.dimension > 0 && look.dimension != local.value &&
      !(local.is_finest && local.value < look.dimension)) {
    local = by_drop(look.dimension, look.thickness);
  }
  return look;
}

// A straight bar or slab is as thick everywhere, while noise thins out like a bell.
bool is_straight_solid(const Samples& samples, const Look& look) {
  if (look.level->radius == 0) {
    return false;
  }
  const Matrix axes = samples.leading_axes(look.dimension + 1);
  return axes.cols() > look.dimension && !is_bell_shaped(axes.col(look.dimension)) &&
         axes.col(look.dimension).squaredNorm() <
             std::pow(look.level->radius, 2) * static_cast<double>(axes.rows());
}

bool fills_its_axes(const Level& level) {
  constexpr Index enough_neighbors = 40;
  const Index axes = level.places().cols();
  if (level.count() <= 2 * Level::usual_neighbors) {
    return false;
  }
  const Matrix spectra =
      local_spectra(level, std::clamp(level.count() / 8, Level::usual_neighbors, enough_neighbors));
  // A sheet beside a larger solid still has to be unfolded.
  constexpr double small_part = 0.1;
  return ratio_of(spectra, axes - 1, 0) > spanning_ratio &&
         ratio_of(spectra, axes - 1, 0, small_part) > flat / 2;
}

}  // namespace

LocalGeometry measure_local_geometry(const Samples& samples, const Progress& progress) {
  LocalGeometry geometry;
  if (!samples.has_points() || samples.points().cols() > working_axes) {
    geometry.axes = samples.on_axes_of(Bulk(samples).within(Bulk::absurd, all_ids(samples.count())),
                                       working_axes);
  }
  const Look look = reconciled(std::make_shared<Level>(samples, geometry.axes, progress),
                               geometry.local, progress);
  geometry.level = look.level;
  geometry.dimension = geometry.thin_dimension = look.dimension;
  geometry.fills_its_axes =
      look.dimension == 0 ? fills_its_axes(*look.level) : is_straight_solid(samples, look);
  const Level& level = *look.level;
  if (geometry.fills_its_axes || look.dimension == 0) {
    geometry.dimension = 0;
    return geometry;
  }
  const std::vector<Id> kept = nodes_on_manifold(level, look.dimension);
  if (size_of(kept) == level.count()) {
    return geometry;
  }
  // In radii of the level.
  constexpr double fringe = 1.6;
  geometry.level = level.subset(kept);
  const std::vector<Id>& node_of_sample = geometry.level->node_of_sample;
  for (Id sample = 0; sample < samples.count(); ++sample) {
    // The fringe of the noise is next to a node that is kept.
    const Id node = level.node_of_sample[sample];
    const auto is_fringe_of = [&](Id other) {
      return std::binary_search(kept.begin(), kept.end(), other) &&
             level.nodes.distance(node, other) < fringe * level.radius;
    };
    if (node_of_sample[sample] == no_id &&
        std::none_of(level.neighbors.of(node).begin(), level.neighbors.of(node).end(),
                     is_fringe_of)) {
      geometry.outliers.push_back(sample);
    }
  }
  return geometry;
}

}  // namespace manifold
