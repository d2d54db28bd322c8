#pragma once

#include <optional>

#include "core/data/options.h"
#include "core/methods/projection/kernel.h"

namespace manifold {

/// A linear map; a kernel map, learned along the gradient in its weights; and the same map, learned
/// along the gradient in the kernel's feature space.
enum class ProjectionMethod { msnp, kmsnp1, kmsnp2 };

struct ProjectionOptions : EmbeddingOptions {
  ProjectionMethod method = ProjectionMethod::kmsnp2;
  /// These three do not apply to MSNP. Without a kernel, the local or the Gaussian one is chosen.
  std::optional<KernelType> kernel;
  /// In the units of the metric. 0 chooses from the data.
  double kernel_width = 0;
  int degree = 2;
  /// The effective number of neighbours of each sample. 0 chooses from the data.
  double perplexity = 0;
  /// Multiplies the default penalty on the map's norm.
  double regularization = 1;
  /// More samples are projected by a map that was learned on this many. The local kernel takes all.
  int landmark_count = 3000;
};

constexpr int degree_limit = 10;
/// Time and memory grow with the square of the landmarks.
constexpr int landmark_limit = 10000;

}  // namespace manifold
