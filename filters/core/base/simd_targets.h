#pragma once

// Comes before Highway's headers, which compile a file once for each target. The kernels hold
// vectors in arrays, which needs a size that is known when compiling.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
