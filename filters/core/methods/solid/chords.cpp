#include "core/methods/solid/chords.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <numeric>

#include "core/base/subset.h"
#include "core/data/spatial_order.h"
#include "core/mesh/repair/facets.h"
#include "core/mesh/shape/triangle_search.h"
#include "core/search/neighbors.h"

namespace manifold {
namespace {

using Eigen::Vector3d;

// Lengths within this share of each other are one gauge.
constexpr double exactly = 0.01;

class Caster {
 public:
  Caster(const Matrix& vertices, const std::vector<Triangle>& skin, std::vector<double> areas)
      : vertices_(vertices), skin_(skin), search_(vertices, skin), areas_(std::move(areas)) {
    std::partial_sum(areas_.begin(), areas_.end(), areas_.begin());
  }

  /// Of `count` rays, those that cross the solid where it is thin. `gauge` is 0, or the thickness
  /// that most of it has exactly.
  [[nodiscard]] Chords cast(Index count, double gauge) const {
    // A ray from the rim runs along the sheet, much nearer to its faces than to its own ends. One
    // along an axis through a tilted layer of voxels keeps more than this share of its length
    // clear.
    constexpr double least_clearance = 0.15;
    // A ray that is the diameter of a ball has a clearance of half its length. These bounds allow
    // for facets, and for smooth faces.
    constexpr double nearly_diameter = 0.45;
    constexpr double diameter = 0.495;
    constexpr Index rays_per_task = 64;
    Chords chords{Matrix(count, 3), std::vector<Id>(count), Vector(count), Vector(count)};
    std::vector<Id>& triangles = chords.triangles;
    const auto shoot = [&](Index ray) {
      const double share =
          (static_cast<double>(ray) + scramble(3 * ray)) / static_cast<double>(count);
      triangles[ray] = static_cast<Id>(
          std::lower_bound(areas_.begin(), areas_.end() - 1, share * areas_.back()) -
          areas_.begin());
      const auto [a, b, c] = skin_[triangles[ray]];
      const double far = std::sqrt(scramble(3 * ray + 1));
      const double across = scramble(3 * ray + 2);
      const Vector3d start =
          (1 - far) * position(vertices_, a) +
          far * ((1 - across) * position(vertices_, b) + across * position(vertices_, c));
      const Vector3d inward = -normal_of(vertices_, {a, b, c}).normalized();
      const auto is_clear = [&](double length, double share) {
        const Vector3d middle = start + length / 2 * inward;
        chords.middles.row(ray) = middle;
        chords.lengths[ray] = length;
        chords.clearances[ray] = std::isfinite(length) ? search_.nearest(middle).second.norm() : 0;
        return chords.clearances[ray] >= share * length;
      };
      const double length = search_.way_out(start, inward);
      // Under a rib or in a corner, a sheet of one gauge goes on where a ball of that size fits.
      const bool is_usual = gauge == 0 || std::abs(length - gauge) < exactly * gauge;
      const bool crosses = is_clear(length, is_usual ? least_clearance : nearly_diameter) ||
                           (!is_usual && length > gauge && is_clear(gauge, diameter));
      triangles[ray] = crosses ? triangles[ray] : no_id;
    };
    parallel_each(count, shoot, rays_per_task);
    std::vector<Id> kept = all_ids(count);
    const auto is_lost = [&](Id ray) { return triangles[ray] == no_id; };
    kept.erase(std::remove_if(kept.begin(), kept.end(), is_lost), kept.end());
    return chords.subset(kept);
  }

 private:
  const Matrix& vertices_;
  const std::vector<Triangle>& skin_;
  TriangleSearch search_;
  std::vector<double> areas_;
};

// A chord at the rim, a bore or a boss is unlike those within about a thickness of it, and its
// middle is not the sheet's. `spread` of the chords have that many there.
Chords without_odd(const Chords& chords, Index spread) {
  constexpr Index around = 32;
  // Its length, in median deviations and as a share.
  constexpr double tolerated = 3;
  constexpr double least_tolerance = 0.002;
  constexpr double smooth = 0.02;
  // Its clearance, over that of the clearer ones. Voxels roughen a face by less.
  constexpr double least_clearance = 0.8;
  const Chords some = chords.subset(spread_subset(chords.middles.rows(), spread));
  if (some.middles.rows() < around) {
    return {};
  }
  const Neighbors near = NeighborSearch::over(some.middles)->nearest(chords.middles, around, {});
  std::vector<char> is_odd(chords.triangles.size());
  parallel_each(size_of(is_odd), [&](Index chord) {
    using Values = Eigen::Array<double, around, 1>;
    const auto ranked = [](Values values, Index rank) {
      std::nth_element(values.begin(), values.begin() + rank, values.end());
      return values[rank];
    };
    const Values lengths = some.lengths(near.ids.row(chord));
    const double usual = ranked(lengths, around / 2);
    const double tolerance =
        tolerated * ranked((lengths - usual).abs(), around / 2) + least_tolerance * usual;
    const double clear = ranked(some.clearances(near.ids.row(chord)), 3 * around / 4);
    const double difference = std::abs(chords.lengths[chord] - usual);
    // Between smooth faces, a chord of the usual length is sound up to the rim.
    const bool is_exact = tolerance < smooth * usual;
    is_odd[chord] =
        static_cast<char>(difference > tolerance ||
                          (!is_exact && chords.clearances[chord] < least_clearance * clear));
  });
  std::vector<Id> kept = all_ids(size_of(is_odd));
  kept.erase(std::remove_if(kept.begin(), kept.end(), [&](Id chord) { return is_odd[chord] != 0; }),
             kept.end());
  return chords.subset(kept);
}

}  // namespace

Chords Chords::subset(const std::vector<Id>& kept) const {
  return {rows_of(middles, kept),
          ids_at(triangles, kept),
          rows_of(lengths, kept),
          rows_of(clearances, kept),
          thickness,
          volume};
}

std::vector<Triangle> skin_of(const Matrix& vertices, const Lists<Id>& faces,
                              const std::vector<Id>& vertex_of_row) {
  std::vector<std::pair<std::vector<Id>, Id>> keys;
  for (Id face = 0; face < faces.size(); ++face) {
    std::vector<Id> key = ids_at(vertex_of_row, {faces[face].begin(), faces[face].end()});
    std::sort(key.begin(), key.end());
    if (key.front() != no_id) {
      keys.emplace_back(std::move(key), face);
    }
  }
  std::sort(keys.begin(), keys.end());
  Lists<Id> outer;
  for (auto key = keys.begin(); key != keys.end(); ++key) {
    // Blocks and ranks each have the faces between them.
    if ((key == keys.begin() || key[-1].first != key->first) &&
        (key + 1 == keys.end() || key[1].first != key->first)) {
      for (const Id row : faces[key->second]) {
        outer.items.push_back(vertex_of_row[row]);
      }
      outer.close_list();
    }
  }
  return triangulate_polygons(vertices, outer).triangles;
}

Chords find_chords(const Matrix& vertices, std::vector<Triangle> skin, double least_even) {
  // The volume over the area's power of 3/2 for a plate that is four times as wide as thick.
  constexpr double bulkiest = 0.048;
  // The factor within which a chord counts as about the median.
  constexpr double evenness = 1.6;
  constexpr Index trials = 400;
  constexpr double rays_per_square = 4;
  constexpr double least_rays = 12000;
  constexpr double most_rays = 300000;
  std::vector<double> areas(skin.size());
  double volume = 0;
  for (std::size_t triangle = 0; triangle < skin.size(); ++triangle) {
    const Vector3d normal = normal_of(vertices, skin[triangle]);
    areas[triangle] = normal.norm() / 2;
    volume += normal.dot(position(vertices, skin[triangle][0])) / 6;
  }
  const double area = std::accumulate(areas.begin(), areas.end(), 0.0);
  if (!(std::abs(volume) < bulkiest * std::pow(area, 1.5))) {
    return {};
  }
  for (Triangle& triangle : skin) {
    std::swap(triangle[1], triangle[volume < 0 ? 2 : 1]);
  }
  const Caster caster(vertices, skin, std::move(areas));
  const Chords tried = caster.cast(trials, 0);
  const Vector lengths = 2 * tried.clearances;
  const double thickness =
      lengths.size() > 0 ? sampled_quantile(lengths.size(), 0.5, std::cref(lengths)) : 0;
  const auto even = std::count_if(lengths.begin(), lengths.end(), [&](double length) {
    return length < evenness * thickness && thickness < evenness * length;
  });
  if (static_cast<double>(even) < least_even * trials) {
    return {};
  }
  // Several rays to a square of the thickness keep the turns of a tight roll apart.
  const double rays = std::min(rays_per_square * area / (thickness * thickness), most_rays);
  const double gauge = sampled_quantile(lengths.size(), 0.5, std::cref(tried.lengths));
  const bool has_gauge = 2 * ((tried.lengths.array() - gauge).abs() < exactly * gauge &&
                              (lengths.array() - gauge).abs() < exactly * gauge)
                                 .count() >
                         lengths.size();
  Chords chords =
      caster.cast(static_cast<Index>(std::max(rays, least_rays)), has_gauge ? gauge : 0);
  chords.thickness = thickness;
  chords.volume = std::abs(volume);
  return without_odd(chords.subset(spatial_order(chords.middles)), static_cast<Index>(rays));
}

}  // namespace manifold
