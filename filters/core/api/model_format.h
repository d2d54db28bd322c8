#pragma once

#include "core/base/names.h"

// The fields of a stored model: the field data of an Embedding table, or the entries of a pickle.
namespace manifold {

/// Raise it when a stored model needs other reading.
constexpr int format_version = 3;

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
/// 0 for off, 1 for on, or `automatic_scaling`.
constexpr const char* standardize = "Standardize";
/// The factor on each of the feature columns, if the scaling was automatic.
constexpr const char* feature_scales = "FeatureScales";
/// 1 if the samples were the cells of a data set. From format 3.
constexpr const char* uses_cells = "UsesCells";
/// The columns that were left out of the default features because they are identifiers.
constexpr const char* identifiers = "Identifiers";
/// One for each of the columns PC1, PC2 and so on.
constexpr const char* variance_ratios = "VarianceRatios";
constexpr const char* map_origin = "MapOrigin";
/// One of `map_kind_names`. Always written, so that fields passed on from an earlier embedding are
/// never taken for the table's own.
constexpr const char* map_kind = "Mapping";
}  // namespace model_field

constexpr int automatic_scaling = 2;

/// In the order of `Metric`.
inline const Names metric_names{"Euclidean", "Cosine", "Precomputed"};

/// The field data of a flat surface, which docs/maps.md describes. Format 1 has none.
namespace ground_field {
/// One of `ground_kind_names`. Always written, as `map_kind` is.
constexpr const char* kind = "Surface";
constexpr const char* vertices = "SurfacePoints";
constexpr const char* normals = "SurfaceNormals";
constexpr const char* map = "SurfaceMap";
constexpr const char* triangles = "SurfaceTriangles";
constexpr const char* keeps_height = "KeepsHeight";
}  // namespace ground_field

enum class GroundKind { none, faceted, smooth };

/// In the order of `GroundKind`.
inline const Names ground_kind_names{"None", "Faceted", "Smooth"};

enum class MapKind { interpolation, linear, kernel };

/// In the order of `MapKind`.
inline const Names map_kind_names{"Interpolation", "Linear", "Kernel"};

/// In the order of `KernelType`.
inline const Names kernel_names{"Linear", "Polynomial", "Gaussian", "Local"};

/// The field data of a learned projection, which docs/projection.md describes.
namespace projection_field {
constexpr const char* offset = "ProjectionOffset";
constexpr const char* scale = "ProjectionScale";
constexpr const char* unit = "ProjectionUnit";
constexpr const char* weights = "ProjectionWeights";
constexpr const char* bias = "ProjectionBias";
constexpr const char* landmarks = "LandmarkIds";
constexpr const char* radii = "LandmarkSquaredRadii";
constexpr const char* kernel = "Kernel";
constexpr const char* width = "KernelWidth";
constexpr const char* degree = "KernelDegree";
constexpr const char* cauchy_scale = "CauchyScale";
}  // namespace projection_field

}  // namespace manifold
