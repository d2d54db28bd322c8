#pragma once

#include <memory>

#include "core/api/model.h"
#include "model/fields.h"

namespace manifold::model {

/// Null if the model has none. `ids` are the SampleIds of its rows.
std::shared_ptr<const Projection> read_projection(const Fields& fields, const Model& model,
                                                  const Vector& ids);

}  // namespace manifold::model
