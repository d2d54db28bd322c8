#pragma once

#include "core/api/model_writing.h"

class vtkFieldData;

namespace manifold::support {

/// Stores a model's fields as field data.
void add_fields(const std::vector<ModelField>& fields, vtkFieldData* data);

}  // namespace manifold::support
