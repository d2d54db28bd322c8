#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace manifold::support {

using Names = std::vector<std::string>;

inline bool contains(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

inline std::string in_quotes(const std::string& name) { return '"' + name + '"'; }

/// The first few names in quotes, and the number of the others.
inline std::string short_list(const Names& names) {
  constexpr std::size_t most_listed = 8;
  std::string list;
  for (std::size_t index = 0; index < std::min(names.size(), most_listed); ++index) {
    list += (index > 0 ? ", " : "") + in_quotes(names[index]);
  }
  if (names.size() > most_listed) {
    list += " and " + std::to_string(names.size() - most_listed) + " more";
  }
  return list;
}

/// The arrays that one filter writes and another reads.
namespace array_name {
constexpr const char* sample_id = "SampleId";
constexpr const char* strain = "Strain";
constexpr const char* component = "Component";
constexpr const char* outlier = "Outlier";
constexpr const char* local_dimension = "LocalDimension";
constexpr const char* cluster = "Cluster";
constexpr const char* height = "Height";
constexpr const char* summary = "Summary";
constexpr const char* original_position = "OriginalPosition";
constexpr const char* deforming_field = "DeformingField";
/// In a table's field data: the columns that are never default features.
constexpr const char* label_columns = "LabelColumns";

/// `axis` counts from 0.
inline std::string principal_axis(long axis) { return "PC" + std::to_string(axis + 1); }
}  // namespace array_name

}  // namespace manifold::support
