#include "core/mesh/shape/simplify.h"

#include <algorithm>
#include <cmath>

namespace manifold {
namespace {

// A vertex with more neighbours waits until some of them are gone.
constexpr int most_neighbors = 12;
// A collapse may leave faces this round, or nearly as round as they were.
constexpr double fair_roundness = 0.37;
constexpr double roundness_kept = 0.83;
// When a round removes less than this share of the vertices, the next is less strict by a factor.
constexpr double slow_share = 0.08;
constexpr double leniency_step = 0.6;
// Below this, new faces are slivers that cost more than the vertices they save.
constexpr double least_strictness = 0.01;
// A border vertex with a wider angle is the tip of a notch, which stays open while it can.
constexpr double widest_border_angle = 1.55 * pi;

/// The faces round a vertex, in order. Face k lies between the neighbours k and k + 1.
struct Ring {
  int face_count = 0;
  /// One more than `face_count` on the border.
  int size = 0;
  std::array<Id, most_neighbors> faces;
  std::array<Id, most_neighbors + 1> neighbors;
  std::array<double, most_neighbors + 1> spokes;
  /// The side of each face that is opposite the vertex.
  std::array<double, most_neighbors> rims;
  /// The angle from the first spoke to each, and after the last face the whole angle.
  std::array<double, most_neighbors + 1> bearings;
  double area = 0;
  double mass = 0;
  double least_roundness = 1;

  [[nodiscard]] bool is_closed() const { return size == face_count; }
  [[nodiscard]] double whole_angle() const { return bearings[face_count]; }
  [[nodiscard]] int after(int neighbor) const { return neighbor + 1 == size ? 0 : neighbor + 1; }
  /// Whether a face remains when the vertex moves onto the neighbour `target`.
  [[nodiscard]] bool survives(int face, int target) const {
    return face != target && after(face) != target;
  }
  [[nodiscard]] bool are_joined(int first, int second) const {
    return (first < face_count && after(first) == second) ||
           (second < face_count && after(second) == first);
  }
};

Ring ring_round(Id vertex, const Sheet& sheet, Span<const Id> face_ids) {
  Ring ring;
  ring.face_count = static_cast<int>(face_ids.size());
  std::array<Face, most_neighbors> faces;
  const auto end = std::transform(face_ids.begin(), face_ids.end(), faces.begin(),
                                  [&](Id face) { return sheet.faces[face].from(vertex); });
  const auto find = [&](int corner, Id neighbor) {
    return std::find_if(faces.begin(), end,
                        [&](const Face& face) { return face.corners[corner] == neighbor; });
  };
  auto face = std::find_if(faces.begin(), end,
                           [&](const Face& first) { return find(2, first.corners[1]) == end; });
  ring.size = ring.face_count + (face == end ? 0 : 1);
  face = face == end ? faces.begin() : face;
  ring.neighbors[0] = face->corners[1];
  ring.spokes[0] = face->sides[0];
  ring.bearings[0] = 0;
  for (int index = 0; index < ring.face_count; ++index, face = find(1, face->corners[2])) {
    ring.faces[index] = face_ids[face - faces.begin()];
    ring.rims[index] = face->sides[1];
    ring.neighbors[index + 1] = face->corners[2];
    ring.spokes[index + 1] = face->sides[2];
    ring.bearings[index + 1] = ring.bearings[index] + angle_at(face->sides, 0);
    ring.area += area_of(face->sides);
    ring.mass += face->mass;
    ring.least_roundness = std::min(ring.least_roundness, roundness(face->sides));
  }
  return ring;
}

/// The distance between two neighbours, on the cone that the ring forms.
double distance_across(const Ring& ring, int first, int second) {
  if (ring.are_joined(first, second)) {
    return ring.rims[first < ring.face_count && ring.after(first) == second ? first : second];
  }
  double angle = std::abs(ring.bearings[first] - ring.bearings[second]);
  if (ring.is_closed()) {
    angle = std::min({angle, ring.whole_angle() - angle, pi});
  }
  const double gap = ring.spokes[first] - ring.spokes[second];
  const double sine = std::sin(angle / 2);
  return std::sqrt(gap * gap + 4 * ring.spokes[first] * ring.spokes[second] * sine * sine);
}

using RingLayout = std::array<Eigen::Vector2d, most_neighbors + 1>;

RingLayout pressed_flat(const Ring& ring) {
  const double spread = ring.is_closed() ? 2 * pi / ring.whole_angle() : 1;
  RingLayout layout;
  for (int neighbor = 0; neighbor < ring.size; ++neighbor) {
    const double angle = spread * ring.bearings[neighbor];
    layout[neighbor] = ring.spokes[neighbor] * Eigen::Vector2d(std::cos(angle), std::sin(angle));
  }
  return layout;
}

/// The move of a ring's vertex onto one of its neighbours.
struct Collapse {
  int target = -1;
  /// The least roundness of the faces that remain, less for area lost; 0 if one is turned over.
  double score = 0;
  double area = 0;
  /// The distance from the target to each neighbour.
  std::array<double, most_neighbors + 1> reaches{};

  [[nodiscard]] Sides sides(const Ring& ring, int face) const {
    return {reaches[face], ring.rims[face], reaches[ring.after(face)]};
  }
};

/// Gives up once the score is no more than `to_beat`.
Collapse try_collapse(const Ring& ring, const RingLayout& layout, int target, double to_beat) {
  for (int face = 0; face < ring.face_count; ++face) {
    if (ring.survives(face, target) &&
        !(cross(layout[face] - layout[target], layout[ring.after(face)] - layout[target]) > 0)) {
      return {};
    }
  }
  Collapse collapse{target, 1};
  const auto measure = [&](int neighbor) {
    collapse.reaches[neighbor] = neighbor == target ? 0 : distance_across(ring, target, neighbor);
  };
  measure(0);
  for (int face = 0; face < ring.face_count && collapse.score > to_beat; ++face) {
    if (face + 1 < ring.size) {
      measure(face + 1);
    }
    if (ring.survives(face, target)) {
      const Sides sides = collapse.sides(ring, face);
      collapse.score = std::min(collapse.score, roundness(sides));
      collapse.area += area_of(sides);
    }
  }
  if (ring.is_closed() && collapse.area < ring.area) {
    collapse.score *= collapse.area / ring.area;
  }
  return collapse;
}

/// Removes vertices of which no two are neighbours.
class Round {
 public:
  Round(const Sheet& sheet, double strictness)
      : sheet_(sheet), faces_at_(sheet.faces_by_vertex()), strictness_(strictness) {}

  Sheet run(std::vector<Id>& coarse_ids) {
    std::vector<bool> stays(sheet_.vertex_count);
    stays[sheet_.outline_vertex] = true;
    coarse_ids.assign(sheet_.vertex_count, no_id);
    Id count = 0;
    for (Id vertex = 0; vertex < sheet_.vertex_count; ++vertex) {
      if (stays[vertex] || faces_at_[vertex].size() > most_neighbors || !remove(vertex, stays)) {
        coarse_ids[vertex] = count++;
      }
    }
    Sheet coarse{{}, count, coarse_ids[sheet_.outline_vertex]};
    coarse.faces.reserve(2 * Index{count});
    for (const Face& face : sheet_.faces) {
      if (face.corners[0] != no_id) {
        for (Id& vertex : coarse.faces.emplace_back(face).corners) {
          vertex = coarse_ids[vertex];
        }
      }
    }
    return coarse;
  }

 private:
  bool remove(Id vertex, std::vector<bool>& stays) {
    const Ring ring = ring_round(vertex, sheet_, faces_at_[vertex]);
    const Collapse collapse = best_collapse(ring);
    if (collapse.target < 0) {
      return false;
    }
    for (int index = 0; index < ring.face_count; ++index) {
      Face& face = sheet_.faces[ring.faces[index]];
      if (ring.survives(index, collapse.target)) {
        face.corners = {ring.neighbors[collapse.target], ring.neighbors[index],
                        ring.neighbors[index + 1]};
        face.sides = collapse.sides(ring, index);
        face.mass = static_cast<float>(ring.mass * area_of(face.sides) / collapse.area);
      } else {
        face.corners.fill(no_id);
      }
    }
    for (int index = 0; index < ring.size; ++index) {
      stays[ring.neighbors[index]] = true;
    }
    return true;
  }

  [[nodiscard]] Collapse best_collapse(const Ring& ring) const {
    Collapse best;
    if (!ring.is_closed() && ring.whole_angle() > widest_border_angle && strictness_ == 1) {
      return best;
    }
    best.score = strictness_ * std::clamp(roundness_kept * ring.least_roundness,
                                          least_thickness * least_thickness, fair_roundness);
    const RingLayout layout = pressed_flat(ring);
    // A border vertex can only move along the border.
    for (int target = 0; target < ring.size; target += ring.is_closed() ? 1 : ring.face_count) {
      const double to_beat = (1 + tie_margin) * best.score;
      const Collapse collapse = try_collapse(ring, layout, target, to_beat);
      if (collapse.score > to_beat && !repeats_an_edge(ring, target)) {
        best = collapse;
      }
    }
    return best;
  }

  [[nodiscard]] bool repeats_an_edge(const Ring& ring, int target) const {
    for (int other = 0; other < ring.size; ++other) {
      const Id first = ring.neighbors[target];
      const Id second = ring.neighbors[other];
      // An edge made in this round is listed at only one of its ends.
      if (other != target && !ring.are_joined(target, other) &&
          (lists_edge(first, second) || lists_edge(second, first))) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool lists_edge(Id vertex, Id other) const {
    return std::any_of(faces_at_[vertex].begin(), faces_at_[vertex].end(), [&](Id face) {
      const Triangle& corners = sheet_.faces[face].corners;
      return corners[0] == other || corners[1] == other || corners[2] == other;
    });
  }

  Sheet sheet_;
  Lists<Id> faces_at_;
  double strictness_;
};

/// Puts a face in each hole of three sides, whose corners no collapse could remove.
void close_small_holes(Sheet& sheet) {
  const Lists<Id> loops = trace_loops(sheet.surface(), sheet.outline_vertex);
  const Lists<Id> faces_at = sheet.faces_by_vertex();
  for (Index hole = 1; hole < loops.size(); ++hole) {
    if (loops[hole].size() != 3) {
      continue;
    }
    Face lid{{loops[hole][2], loops[hole][1], loops[hole][0]}, 0, {}};
    for (int side = 0; side < 3; ++side) {
      for (const Id face : faces_at[lid.corners[side]]) {
        const Face beside = sheet.faces[face].from(lid.corners[side]);
        if (beside.corners[2] == lid.corners[(side + 1) % 3]) {
          lid.sides[side] = beside.sides[2];
          lid.mass += beside.mass / 3;
        }
      }
    }
    sheet.faces.push_back(lid);
  }
}

}  // namespace

std::vector<SheetLevel> simplify(Sheet sheet, Index goal, const Progress& progress) {
  const auto finest_size = static_cast<double>(sheet.vertex_count);
  std::vector<SheetLevel> levels;
  double strictness = 1;
  while (sheet.vertex_count > goal && strictness > least_strictness) {
    const auto size = static_cast<double>(sheet.vertex_count);
    progress.report("Simplifying the surface", 1 - size / finest_size);
    std::vector<Id> coarse_ids;
    Sheet coarse = Round(sheet, strictness).run(coarse_ids);
    if (static_cast<double>(coarse.vertex_count) > (1 - slow_share) * size) {
      strictness *= leniency_step;
      close_small_holes(coarse);
    }
    levels.push_back({std::exchange(sheet, std::move(coarse)), std::move(coarse_ids)});
  }
  levels.push_back({std::move(sheet), {}});
  return levels;
}

}  // namespace manifold
