#pragma once

#include <filesystem>
#include <string>

namespace manifold {

/// The bytes that this machine has, or fewer if the process's control group or ParaView's
/// PV_HOST_MEMORY_LIMIT says so.
double usable_memory();

/// The machine's memory as the file system under `root` tells it; infinity if it does not.
double installed_memory(const std::filesystem::path& root);

/// The least memory limit of this process's control groups, in the file system under `root`;
/// infinity if there is none.
double control_group_limit(const std::filesystem::path& root);

/// Throws InputError if `bytes` is more than is usable. The message says that `what` needs them,
/// and ends with `advice`.
void require_memory(double bytes, const std::string& what, const std::string& advice);

}  // namespace manifold
