#pragma once

#include <string>

namespace manifold {

/// Throws InputError if `bytes` is more than this machine has. The message says that `what` needs
/// them, and ends with `advice`.
void require_memory(double bytes, const std::string& what, const std::string& advice);

}  // namespace manifold
