#pragma once

#include <pybind11/numpy.h>

#include "core/data/features.h"

namespace manifold::binding {

/// Views a matrix of float32 or float64 with any strides. The array must outlive the view.
Features view_of(const pybind11::array& values);

/// Views some of its columns.
Features view_of(const pybind11::array& values, const std::vector<Id>& columns);

}  // namespace manifold::binding
