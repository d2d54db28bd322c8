#pragma once

#include <memory>

#include "core/api/model.h"
#include "model/fields.h"

namespace manifold::model {

/// The learned projection in a model's field data; null if there is none. `ids` are the SampleIds
/// of the model's rows. Collective.
std::shared_ptr<const Projection> read_projection(const Fields& fields, const Model& model,
                                                  const Vector& ids);

}  // namespace manifold::model
