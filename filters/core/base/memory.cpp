#include "core/base/memory.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "core/base/errors.h"

namespace manifold {
namespace {

constexpr double kibibyte = 1024;

std::string gigabytes(double bytes) {
  constexpr double gigabyte = 1e9;
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << bytes / gigabyte << " GB";
  return text.str();
}

}  // namespace

double installed_memory(const std::filesystem::path& root) {
  std::string label;
  double kibibytes = 0;
  std::ifstream(root / "proc/meminfo") >> label >> kibibytes;
  return label == "MemTotal:" && kibibytes > 0 ? kibibyte * kibibytes : INFINITY;
}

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
  const char* setting = std::getenv("PV_HOST_MEMORY_LIMIT");
  const double given = setting != nullptr ? kibibyte * std::strtod(setting, nullptr) : 0;
  static const double of_system = std::min(installed_memory("/"), control_group_limit("/"));
  return given > 0 ? std::min(given, of_system) : of_system;
}

void require_memory(double bytes, const std::string& what, const std::string& advice) {
  if (const double usable = usable_memory(); bytes > usable) {
    throw InputError(what + " would need about " + gigabytes(bytes) + " of memory, but there are " +
                     gigabytes(usable) + ". " + advice);
  }
}

}  // namespace manifold
