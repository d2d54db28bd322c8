#include "core/base/memory.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "core/base/errors.h"

namespace manifold {
namespace {

std::string gigabytes(double bytes) {
  constexpr double gigabyte = 1e9;
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << bytes / gigabyte << " GB";
  return text.str();
}

}  // namespace

double control_group_limit(const std::filesystem::path& root) {
  double limit = INFINITY;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    // Version 2 names no controller. The limit of any enclosing group holds too.
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
    for (const std::filesystem::path& name : std::filesystem::path(group)) {
      folder /= name.relative_path();
      if (double bytes = 0; std::ifstream(folder / file) >> bytes) {
        limit = std::min(limit, bytes);
      }
    }
  }
  return limit;
}

double usable_memory() {
  constexpr double kibibyte = 1024;
  const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  const char* setting = std::getenv("PV_HOST_MEMORY_LIMIT");
  const double given = setting != nullptr ? kibibyte * std::strtod(setting, nullptr) : 0;
  static const double of_group = control_group_limit("/");
  return std::min({installed, of_group, given > 0 ? given : installed});
}

void require_memory(double bytes, const std::string& what, const std::string& advice) {
  if (const double usable = usable_memory(); bytes > usable) {
    throw InputError(what + " would need about " + gigabytes(bytes) + " of memory, but there are " +
                     gigabytes(usable) + ". " + advice);
  }
}

}  // namespace manifold
