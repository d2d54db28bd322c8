#pragma once

#include <string>

#include "core/base/names.h"

namespace manifold::support {

using manifold::in_quotes;
using manifold::Names;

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
