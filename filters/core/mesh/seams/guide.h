#pragma once

#include <vector>

#include "core/mesh/repair/facets.h"

// A guide is empty, or has a value per vertex. One that is not finite counts as the lowest.
namespace manifold {

/// The price of a unit length of seam at each vertex: lowest where the guide is highest.
Vector seam_prices(const Vector& guide, Index vertex_count);

/// If the guide has just two values and the higher one draws lines, one side of each edge on them.
std::vector<Id> marked_sides(const Matrix& points, const Surface& surface,
                             const std::vector<Facets::Origin>& origins, const Vector& guide);

/// Where a guide with two values marks a band that is a few vertices wide, its middle line.
/// Any other guide stays as it is.
Vector thinned_guide(const Surface& surface, const Vector& guide);

}  // namespace manifold
