#include "core/result/warning.h"

namespace manifold {

std::string Warning::fault() const {
  const std::string percent = std::to_string(count) + "%";
  return cause == Cause::overlap ? percent + " of it is covered twice"
         : cause == Cause::tears
             ? "it parts " + percent + " of the samples from their nearest neighbor"
         : cause == Cause::strain ? "its lengths are off by " + percent
                                  : "";
}

std::string Warning::text() const {
  const std::string number = std::to_string(count);
  const std::string share = number + " of " + std::to_string(total);
  switch (cause) {
    case Cause::missing_rows:
      return "Fill in or remove the incomplete samples. " + share +
             " samples have a missing or infinite feature that the others cannot stand in for, or "
             "only zeros under the cosine metric. They keep their rows, with NaN coordinates.";
    case Cause::unsettled:
      return "Raise Maximum Iterations. The shape had not settled after " + number + " iterations.";
    case Cause::no_low_dimension:
      return "Set Output Dimension for a map with fewer axes. The data shows no low dimension: it "
             "fills at least " +
             number + " axes.";
    case Cause::needs_cut:
      return "Set Output Dimension to 2 to cut this surface open. It is closed, a tube or has a "
             "handle, so it keeps its shape and its dimension is 3.";
    case Cause::keeps_solid:
      return "Extract a thin wall or one bar to flatten it. This solid is neither an open sheet "
             "nor "
             "a bent bar, so it keeps its shape. Flatten Surface cuts a closed wall open.";
    case Cause::overlap:
    case Cause::tears:
    case Cause::strain:
      return "Raise Output Dimension, or do not trust this map: " + fault() +
             ". The shape may be closed or curved, or its layers too near for its sampling.";
    case Cause::uncut_strain:
      return "Raise Maximum Strain. Cuts along the edges could not bring the strain below " +
             std::to_string(count / 10) + "." + std::to_string(count % 10) + "%.";
    case Cause::covered_surface:
      return "Flatten a smaller part, or this time step alone. " + number +
             "% of the map is covered twice, by samples beside the surface or under the cuts of "
             "the "
             "first step.";
    case Cause::no_surface:
      return "Use Manifold Deformation, or denser samples. These points form no surface, so they "
             "are only pressed into the plane.";
    case Cause::shared_subset:
      return "Use fewer ranks on each machine to fit all samples. Their memory holds a fit of " +
             share + " only; the others are placed in that.";
    case Cause::near_chance:
      return "Do not read this map as evidence of classes. Only " + number +
             "% of held-out samples are recognised, and guessing gives " + std::to_string(total) +
             "%.";
  }
  return {};
}

}  // namespace manifold
