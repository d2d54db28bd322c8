#include "core/base/memory.h"

#include <unistd.h>

#include <cmath>

#include "core/base/errors.h"

namespace manifold {
namespace {

std::string gigabytes(double bytes) {
  constexpr double gigabyte = 1e9;
  return std::to_string(std::llround(bytes / gigabyte)) + " GB";
}

}  // namespace

void require_memory(double bytes, const std::string& what, const std::string& advice) {
  const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (bytes > installed) {
    throw InputError(what + " would need about " + gigabytes(bytes) +
                     " of memory, but this machine has " + gigabytes(installed) + ". " + advice);
  }
}

}  // namespace manifold
