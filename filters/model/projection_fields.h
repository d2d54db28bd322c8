#pragma once

#include <memory>
#include <vector>

#include "core/model.h"
#include "model/fields.h"

// A learned projection in the field data of an Embedding table. docs/projection.md lists the
// fields.
namespace manifold::model {

/// `projection` is null for an embedding without one. `ids` are the SampleIds of the fitted rows.
void write_projection(const Projection* projection, const std::vector<vtkIdType>& ids,
                      vtkFieldData* fields);

/// Null if there is none. `ids` are the SampleIds of the model's rows. Collective.
std::shared_ptr<const Projection> read_projection(const Fields& fields, const Model& model,
                                                  const Vector& ids);

}  // namespace manifold::model
