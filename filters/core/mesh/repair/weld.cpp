#include "core/mesh/repair/weld.h"

#include <tbb/parallel_sort.h>

#include <cmath>
#include <limits>

#include "core/base/subset.h"
#include "core/mesh/repair/usable_cells.h"
#include "core/mesh/shape/surface.h"

namespace manifold {
namespace {

// Rows coincide within some round-offs of single precision at the size of the coordinates...
constexpr double round_off = 1e-6;
// ...but never across more than this share of a side that ends at either.
constexpr double side_share = 0.01;

/// The owner of a row whose cell is on its own.
constexpr Id soup = -2;

/// For each row its block, `soup`, or `no_id` if no cell has it.
std::vector<Id> find_owners(const Matrix& points, const Cells& cells,
                            const std::vector<Index>& block_starts) {
  std::vector<Id> uses(points.rows());
  for_each_usable_cell(points, cells, [&](Span<const Id> corners) {
    for (const Id row : corners) {
      ++uses[row];
    }
  });
  std::vector<Id> owners(points.rows(), 0);
  for (Id block = 1; block + 1 < size_of(block_starts); ++block) {
    std::fill(&owners[0] + block_starts[block], &owners[0] + block_starts[block + 1], block);
  }
  for_each_usable_cell(points, cells, [&](Span<const Id> corners) {
    if (std::all_of(corners.begin(), corners.end(), [&](Id row) { return uses[row] == 1; })) {
      for (const Id row : corners) {
        owners[row] = soup;
      }
    }
  });
  for (Index row = 0; row < points.rows(); ++row) {
    owners[row] = uses[row] == 0 ? no_id : owners[row];
  }
  return owners;
}

/// The piece of surface on whose border each row is, or `no_id`. A texture may have a seam
/// anywhere, so there each row has a number of its own.
std::vector<Id> label_borders(const Cells& cells, Index rows) {
  DisjointSets pieces(rows);
  // Inside a surface a row meets each neighbour twice, so that these cancel.
  std::vector<std::uint64_t> unmatched(rows);
  const auto code = [](Id row) { return static_cast<std::uint64_t>(0x1p53 * scramble(row)); };
  for (Index polygon = 0; polygon < cells.polygons.size(); ++polygon) {
    for_each_side(cells.polygons[polygon], [&](Id from, Id to) {
      pieces.join(from, to);
      unmatched[from] ^= code(to);
      unmatched[to] ^= code(from);
    });
  }
  std::vector<Id> labels = cells.is_textured ? all_ids(rows) : pieces.labels();
  for (Index row = 0; row < rows; ++row) {
    labels[row] = unmatched[row] == 0 ? no_id : labels[row];
  }
  return labels;
}

bool has_several(const std::vector<Id>& labels) {
  const Id highest = *std::max_element(labels.begin(), labels.end());
  return std::any_of(labels.begin(), labels.end(),
                     [&](Id label) { return label == soup || (label >= 0 && label != highest); });
}

struct Owners {
  std::vector<Id> blocks;
  std::vector<Id> borders;

  /// Whether two rows at one place are the sides of a slit, or layers that touch.
  [[nodiscard]] bool keep_apart(Id first, Id second) const {
    return blocks[first] != soup && blocks[first] == blocks[second] &&
           (borders[first] == borders[second] || std::min(borders[first], borders[second]) < 0);
  }
};

Vector find_tolerances(const Matrix& points, const Cells& cells) {
  Vector tolerances = Vector::Constant(points.rows(), std::numeric_limits<double>::infinity());
  double size = 0;
  for_each_usable_cell(points, cells, [&](Span<const Id> corners) {
    for_each_side(corners, [&](Id first, Id second) {
      size = std::max(size, position(points, first).cwiseAbs().maxCoeff());
      if (const double limit = side_share * distance_between(points, first, second); limit > 0) {
        tolerances[first] = std::min(tolerances[first], limit);
        tolerances[second] = std::min(tolerances[second], limit);
      }
    });
  });
  return tolerances.cwiseMin(round_off * size);
}

/// Labels each row with the first of those at its place, by a sweep through space.
std::vector<Id> label_places(const Matrix& points, const std::vector<Id>& owners,
                             const Vector& tolerances) {
  // No mesh is likely to have many points in a plane across this direction.
  const Eigen::Vector3d direction = Eigen::Vector3d(1, std::sqrt(2.0), pi).normalized();
  std::vector<std::pair<double, Id>> order;
  for (Id row = 0; row < points.rows(); ++row) {
    if (owners[row] != no_id) {
      order.emplace_back(position(points, row).dot(direction), row);
    }
  }
  tbb::parallel_sort(order.begin(), order.end());
  std::vector<Id> places(points.rows(), no_id);
  std::vector<std::pair<double, Id>> firsts;
  for (const auto& [depth, row] : order) {
    for (auto first = firsts.rbegin();
         first != firsts.rend() && depth - first->first <= tolerances[row]; ++first) {
      if (distance_between(points, row, first->second) <=
          std::min(tolerances[row], tolerances[first->second])) {
        places[row] = first->second;
        break;
      }
    }
    if (places[row] == no_id) {
      places[row] = row;
      firsts.emplace_back(depth, row);
    }
  }
  return places;
}

bool is_on_slit(Span<const Id> rows, const Owners& owners) {
  return std::any_of(rows.begin(), rows.end(), [&](const Id& row) {
    return std::any_of(rows.begin(), &row, [&](Id other) { return owners.keep_apart(row, other); });
  });
}

/// Joins the rows at a place on a slit, those first that have most neighbouring places in common,
/// and never two that are kept apart.
void weld_beside_slit(Span<const Id> rows, const Owners& owners, const Lists<Id>& neighbors,
                      DisjointSets& welded) {
  std::vector<std::tuple<Index, Id, Id>> pairs;
  for (const Id first : rows) {
    for (const Id second : rows) {
      if (first < second && !owners.keep_apart(first, second)) {
        const Span<const Id> others = neighbors[second];
        const Index common =
            std::count_if(neighbors[first].begin(), neighbors[first].end(), [&](Id place) {
              return std::find(others.begin(), others.end(), place) != others.end();
            });
        pairs.emplace_back(-common, first, second);
      }
    }
  }
  std::sort(pairs.begin(), pairs.end());
  for (const auto& [order, first, second] : pairs) {
    std::vector<Id> joined;
    for (const Id row : rows) {
      if (welded.find(row) == welded.find(first) || welded.find(row) == welded.find(second)) {
        joined.push_back(row);
      }
    }
    if (!is_on_slit({joined.data(), joined.data() + joined.size()}, owners)) {
      welded.join(first, second);
    }
  }
}

// More rows than this at one place are the pole of a grid, not a slit.
constexpr Index most_rows_on_slit = 16;

}  // namespace

DisjointSets weld_rows(const Matrix& points, const Cells& cells,
                       const std::vector<Index>& block_starts) {
  DisjointSets welded(points.rows());
  const Owners owners{find_owners(points, cells, block_starts),
                      label_borders(cells, points.rows())};
  if (points.rows() == 0 || !(has_several(owners.blocks) || has_several(owners.borders))) {
    return welded;
  }
  const std::vector<Id> places =
      label_places(points, owners.blocks, find_tolerances(points, cells));
  const Lists<Id> rows_at = members_by_label(places);
  std::vector<bool> on_slit(points.rows());
  for (Index place = 0; place < rows_at.size(); ++place) {
    on_slit[place] =
        rows_at[place].size() <= most_rows_on_slit && is_on_slit(rows_at[place], owners);
  }
  const Lists<Id> neighbors = collect_lists<Id>(points.rows(), [&](const auto& add) {
    for_each_usable_cell(points, cells, [&](Span<const Id> corners) {
      for_each_side(corners, [&](Id first, Id second) {
        for (const auto& [row, other] : {Link{first, second}, Link{second, first}}) {
          if (on_slit[places[row]]) {
            add(row, places[other]);
          }
        }
      });
    });
  });
  for (Id place = 0; place < rows_at.size(); ++place) {
    if (on_slit[place]) {
      weld_beside_slit(rows_at[place], owners, neighbors, welded);
    } else {
      for (const Id row : rows_at[place]) {
        welded.join(place, row);
      }
    }
  }
  return welded;
}

}  // namespace manifold
