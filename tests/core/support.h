#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cmath>

#include "core/base/matrix.h"
#include "core/data/options.h"

namespace manifold {

constexpr double full_turn = 2 * pi;

inline DeformationOptions in_plane() {
  DeformationOptions options;
  options.output_dimension = 2;
  return options;
}

/// The options of Flatten Surface.
inline DeformationOptions as_surface(double maximum_strain = 0.1) {
  DeformationOptions options = in_plane();
  options.surface.is_asked = options.surface.keeps_height = true;
  options.surface.maximum_strain = maximum_strain;
  return options;
}

/// The result of work() on `count` threads, even if the machine has fewer cores.
template <class Work>
auto on_threads(int count, const Work& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
  return tbb::task_arena(count).execute(work);
}

}  // namespace manifold
