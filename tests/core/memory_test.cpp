#include "core/base/memory.h"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

namespace manifold {
namespace {

TEST(ControlGroups, TheLeastLimitOfAnyEnclosingGroupHolds) {
  const std::filesystem::path root = std::filesystem::current_path() / "control_groups";
  std::filesystem::remove_all(root);
  const auto write = [&](const char* file, const char* text) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  };
  EXPECT_EQ(control_group_limit(root), INFINITY);
  write("proc/self/cgroup", "4:memory:/old\n0::/job/step\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/job/memory.max", "5000\n");
  EXPECT_EQ(control_group_limit(root), 5000);
  write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "3000\n");
  EXPECT_EQ(control_group_limit(root), 3000);
  std::filesystem::remove_all(root);
}

TEST(InstalledMemory, IsReadInKibibytesAndUnlimitedWhereUnknown) {
  const std::filesystem::path root = std::filesystem::current_path() / "installed_memory";
  std::filesystem::remove_all(root);
  EXPECT_EQ(installed_memory(root), INFINITY);
  std::filesystem::create_directories(root / "proc");
  std::ofstream(root / "proc/meminfo") << "MemTotal:     2000 kB\nMemFree:  5 kB\n";
  EXPECT_EQ(installed_memory(root), 2048000);
  std::filesystem::remove_all(root);
}

}  // namespace
}  // namespace manifold
