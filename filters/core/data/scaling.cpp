#include "core/data/scaling.h"

#include <unordered_map>
#include <unordered_set>

#include "core/base/subset.h"
#include "core/data/column_names.h"
#include "core/data/column_spreads.h"

namespace manifold {
namespace {

using Kind = UnitGroup::Kind;

/// Up to this many columns may be the axes of a space, whose extents can be anything.
constexpr Index spatial_axes = 3;
/// Up to this ratio, two spreads are of one size.
constexpr double like_spreads = 5;
/// From this ratio on, the lesser spread is lost in a distance.
constexpr double swamping = 10;

/// The columns of the arrays, with their spreads.
class Columns {
 public:
  Columns(const std::vector<NamedArray>& arrays, ColumnSpreads spreads)
      : spreads_(std::move(spreads)) {
    for (const NamedArray& array : arrays) {
      starts_.push_back(starts_.back() + array.width);
    }
  }

  /// Those of some arrays that vary.
  [[nodiscard]] std::vector<Id> varying(const std::vector<Id>& arrays) const {
    std::vector<Id> columns;
    for (const Id array : arrays) {
      for (Id column = starts_[array]; column < starts_[array + 1]; ++column) {
        if (spreads_.deviation[column] > 0) {
          columns.push_back(column);
        }
      }
    }
    return columns;
  }

  [[nodiscard]] RowVector deviations(const std::vector<Id>& columns) const {
    return spreads_.deviation(columns);
  }

  /// Whether it would matter little to scale them, or they lie on one scale.
  [[nodiscard]] bool are_alike(const std::vector<Id>& columns) const {
    constexpr double harmless = 2;
    if (columns.empty()) {
      return true;
    }
    Index widest = 0;
    const double ratio = deviations(columns).maxCoeff(&widest) / deviations(columns).minCoeff();
    return ratio <= harmless ||
           (ratio <= like_spreads && std::all_of(columns.begin(), columns.end(), [&](Id column) {
              return overlap(column, columns[widest]);
            }));
  }

  /// Whether some swamp many others, and the scale often jumps from one column to the next. The
  /// columns of a spectrum, a picture or a rotated cloud differ as much, but by no such jumps.
  [[nodiscard]] bool mix_units(const std::vector<Id>& columns) const {
    constexpr double least_share_of_jumps = 0.1;
    if (size_of(columns) <= spatial_axes) {
      return false;
    }
    const RowVector sizes = deviations(columns);
    double jumps = 0;
    for (Index next = 1; next < sizes.size(); ++next) {
      const auto pair = sizes.segment<2>(next - 1);
      jumps += pair.maxCoeff() > like_spreads * pair.minCoeff() &&
               !overlap(columns[next - 1], columns[next]);
    }
    return jumps >= least_share_of_jumps * static_cast<double>(sizes.size() - 1) &&
           sizes.maxCoeff() > swamping * quantile<double>({sizes.begin(), sizes.end()}, 0.25);
  }

  [[nodiscard]] std::optional<DominantFeature> dominant(const std::vector<Id>& columns) const {
    constexpr double least_share = 2.0 / 3;
    if (columns.size() < 2) {
      return std::nullopt;
    }
    Index widest = 0;
    const RowVector sizes = deviations(columns) / deviations(columns).maxCoeff(&widest);
    const double share = 1 / sizes.squaredNorm();
    if (share < least_share || swamping * quantile<double>({sizes.begin(), sizes.end()}, 0.5) > 1) {
      return std::nullopt;
    }
    const auto start = std::upper_bound(starts_.begin(), starts_.end(), columns[widest]) - 1;
    return DominantFeature{static_cast<Id>(start - starts_.begin()), columns[widest] - *start,
                           share};
  }

 private:
  [[nodiscard]] bool overlap(Id one, Id other) const {
    return spreads_.low[one] <= spreads_.high[other] && spreads_.low[other] <= spreads_.high[one];
  }

  ColumnSpreads spreads_;
  std::vector<Id> starts_{0};
};

/// An array of several components is a group, and so are the columns whose names have one stem.
std::vector<UnitGroup> groups_by_name(const std::vector<NamedArray>& arrays,
                                      const std::vector<NameParts>& names) {
  std::vector<UnitGroup> groups;
  std::unordered_map<std::string, std::size_t> group_of_stem;
  for (Id array = 0; array < size_of(arrays); ++array) {
    if (arrays[array].width > 1) {
      groups.push_back({arrays[array].is_coordinates ? Kind::axes : Kind::quantity, {array}});
      continue;
    }
    const NameParts& name = names[array];
    const auto [found, is_new] = group_of_stem.emplace(name.stem, groups.size());
    if (is_new) {
      groups.push_back({Kind::quantity, {array}});
      continue;
    }
    UnitGroup& group = groups[found->second];
    const bool is_axes = group.kind == Kind::axes || name.numbers_axis ||
                         name.axis != names[group.arrays.front()].axis;
    group.kind = is_axes ? Kind::axes : Kind::series;
    group.arrays.push_back(array);
  }
  return groups;
}

std::vector<UnitGroup> find_groups(const std::vector<NamedArray>& arrays, const Columns& columns) {
  std::vector<NameParts> names;
  bool are_separate = true;
  std::unordered_set<std::string> units;
  for (const NamedArray& array : arrays) {
    names.push_back(parts_of_name(array.name, size_of(names)));
    are_separate = are_separate && array.width == 1;
    units.insert(names.back().unit);
  }
  const bool some_state_none = units.erase("") > 0;
  const std::vector<Id> all = all_ids(size_of(arrays));
  if (are_separate && units.size() == 1 && !some_state_none) {
    return {{Kind::quantity, all}};
  }
  if (are_separate && units.size() <= 1 && columns.are_alike(columns.varying(all))) {
    return {{Kind::series, all}};
  }
  std::vector<UnitGroup> groups;
  for (UnitGroup& group : groups_by_name(arrays, names)) {
    if (group.kind == Kind::series && columns.mix_units(columns.varying(group.arrays))) {
      for (const Id array : group.arrays) {
        groups.push_back({Kind::quantity, {array}});
      }
    } else {
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

/// The spread that a group's factor evens out. A series counts as its columns do, so that one
/// further column cannot weigh as much as a whole spectrum.
double spread_of(const UnitGroup& group, const Columns& columns) {
  const RowVector deviations = columns.deviations(columns.varying(group.arrays));
  if (deviations.size() == 0) {
    return 0;
  }
  return deviations.stableNorm() / (group.kind == Kind::series ? std::sqrt(deviations.size()) : 1);
}

}  // namespace

Scaling choose_scaling(const Features& features, const std::vector<Id>& rows,
                       const std::vector<NamedArray>& arrays, const Scaling* earlier) {
  // In a vector, one axis may well be the longest; in a picture, no pixel can dominate.
  constexpr Index picture_width = 1024;
  Scaling scaling;
  if (arrays.size() == 1 && (arrays[0].width <= spatial_axes || arrays[0].width > picture_width)) {
    return scaling;
  }
  const Columns columns(arrays, measure_columns(features, rows, FillValues::ignored));
  for (Id array = 0; array < size_of(arrays); ++array) {
    scaling.varies.push_back(!columns.varying({array}).empty());
  }
  scaling.groups =
      earlier && earlier->varies == scaling.varies ? earlier->groups : find_groups(arrays, columns);

  std::vector<std::pair<const UnitGroup*, double>> spreads;
  for (const UnitGroup& group : scaling.groups) {
    if (const double spread = spread_of(group, columns); spread > 0) {
      spreads.emplace_back(&group, spread);
    }
  }
  if (spreads.size() > 1) {
    // The result keeps the unit of the coordinates, if there are any.
    const auto axes = std::find_if(spreads.begin(), spreads.end(), [](const auto& entry) {
      return entry.first->kind == Kind::axes;
    });
    scaling.factors.assign(arrays.size(), 0);
    for (const auto& [group, spread] : spreads) {
      for (const Id array : group->arrays) {
        scaling.factors[array] = (axes == spreads.end() ? 1 : axes->second) / spread;
      }
    }
  } else if (!spreads.empty()) {
    const UnitGroup& group = *spreads[0].first;
    if (group.kind == Kind::series || arrays[group.arrays[0]].width > spatial_axes) {
      scaling.dominant = columns.dominant(columns.varying(group.arrays));
    }
  }
  return scaling;
}

DistanceOptions scaled_distance(const std::vector<double>& factors,
                                const std::vector<int>& widths) {
  DistanceOptions distance{Metric::euclidean, !factors.empty()};
  for (std::size_t array = 0; array < factors.size(); ++array) {
    distance.scales.insert(distance.scales.end(), widths[array], factors[array]);
  }
  return distance;
}

}  // namespace manifold
