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
      return share +
             " samples have a missing or infinite feature, or only zeros under the cosine metric. "
             "They keep their rows, with NaN coordinates.";
    case Cause::unsettled:
      return "The shape had not settled after " + number + " iterations. Raise Maximum Iterations.";
    case Cause::no_low_dimension:
      return "The data shows no low dimension: it fills at least " + number +
             " axes. Set Output Dimension for a map with fewer.";
    case Cause::needs_cut:
      return "This surface is closed, a tube or has a handle, so it keeps its shape and its "
             "dimension is 3. Set Output Dimension to 2 to cut it open and lay it flat.";
    case Cause::overlap:
    case Cause::tears:
    case Cause::strain:
      return "Raise Output Dimension, or do not trust this map: " + fault() +
             ". The shape may be closed or curved, or its layers too near for its sampling.";
    case Cause::shared_subset:
      return "Use fewer ranks on each machine to fit all samples. Their memory holds a fit of " +
             share + " only; the others are placed in that.";
  }
  return {};
}

}  // namespace manifold
