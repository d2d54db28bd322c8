#pragma once

#include <vtkSmartPointer.h>
#include <vtkTable.h>

#include "support/solution.h"

namespace manifold::support {

/// The layout of the Embedding table. Raise it when a saved table needs other reading.
constexpr int format_version = 1;

/// The field data that makes an Embedding table a model.
namespace model_field {
constexpr const char* format_version = "FormatVersion";
/// The columns that hold the fitted features, in their order.
constexpr const char* feature_columns = "FeatureColumns";
/// The name of each in the input. The coordinates have the name of their column.
constexpr const char* feature_names = "FeatureNames";
/// 1 if the first feature is the coordinates of a data set.
constexpr const char* uses_coordinates = "UsesCoordinates";
/// One of `metric_names`.
constexpr const char* metric = "Metric";
constexpr const char* standardize = "Standardize";
/// One for each of the columns PC1, PC2 and so on.
constexpr const char* variance_ratios = "VarianceRatios";
constexpr const char* map_origin = "MapOrigin";
}  // namespace model_field

/// In the order of `Metric`.
constexpr std::array<const char*, 3> metric_names{"Euclidean", "Cosine", "Precomputed"};

/// The first rank gets all rows, unless the solution is coarse: each then keeps its own.
/// Every rank gets the field data. Collective.
vtkSmartPointer<vtkTable> embedding_table(const Samples& samples, const Solution& solution,
                                          const DistanceOptions& distance);

vtkSmartPointer<vtkTable> history_table(const std::vector<Iteration>& history);

}  // namespace manifold::support
