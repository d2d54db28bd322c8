#pragma once

#include <vtkPointSet.h>

#include <vector>

#include "core/base/matrix.h"

// Vectors and tensors, which turn with the shape that they lie on.
namespace manifold::support {

/// Whether the points or cells have any: floating-point arrays of 3, 6 or 9 components that are not
/// colours, labels, places or texture coordinates.
bool has_directions(vtkPointSet* data);

/// Replaces them by turned copies. The points began at `start`, and `overlaps` has a row of
/// Turning::rotations() for each.
void turn_directions(vtkPointSet* data, const Matrix& start, const Matrix& overlaps);

}  // namespace manifold::support
