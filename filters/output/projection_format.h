#pragma once

#include <vtkType.h>

#include <optional>
#include <vector>

#include "output/model_format.h"

// The part of a model that holds a learned projection.
namespace manifold::support {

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

/// `projection` is empty for an embedding without one. `ids` are the SampleIds of the fitted rows.
void write_projection(const std::optional<Projection>& projection,
                      const std::vector<vtkIdType>& ids, vtkFieldData* fields);

}  // namespace manifold::support
