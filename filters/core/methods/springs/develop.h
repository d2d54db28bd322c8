#pragma once

#include "core/linalg/pca.h"
#include "core/methods/springs/stiffness.h"

namespace manifold {

/// Rolls the nodes out onto the axes of their local `planes`: those are turned to agree along the
/// edges, and the edges are then fitted together. Tension straightens a ribbon but leaves its
/// twist, which costs no energy; this removes it. Returns nothing if the edges do not fit, as on a
/// sphere or a tube. `stiffness` is that of `springs`, which lie along `graph`.
Matrix develop(const Graph& graph, const Lists<Spring>& springs, const Stiffness& stiffness,
               const Matrix& positions, const std::vector<PrincipalAxes>& planes);

/// The same for a manifold that would curl into itself at true scale, as a helicoid does: the first
/// axis of each tangent space follows the manifold's length, and only the others are turned to
/// agree. `stretched` is a shape of it whose longest axis is about that length.
Matrix straighten(const Graph& graph, const Matrix& positions, const Matrix& stretched,
                  const std::vector<PrincipalAxes>& planes);

}  // namespace manifold
