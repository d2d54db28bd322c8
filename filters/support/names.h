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

/// The arrays that one filter writes and another reads.
namespace array_name {
constexpr const char* sample_id = "SampleId";
constexpr const char* strain = "Strain";
constexpr const char* component = "Component";
constexpr const char* original_position = "OriginalPosition";
constexpr const char* deforming_field = "DeformingField";
/// In a table's field data: the columns that are never default features.
constexpr const char* label_columns = "LabelColumns";

/// `axis` counts from 0.
inline std::string principal_axis(long axis) { return "PC" + std::to_string(axis + 1); }
}  // namespace array_name

}  // namespace manifold::support
