#include "engine/runtime/machine.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

namespace geodesic {
namespace {

class MachineTest : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root); }

  void write(const std::string& file, const std::string& text) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  }

  std::filesystem::path root = testing::TempDir() + "geodesic-root-" + std::to_string(getpid());
};

TEST_F(MachineTest, AnAncestorsQuotaBindsInTheUnifiedTree) {
  write("proc/self/cgroup", "0::/jobs/mine\n");
  write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
  write("sys/fs/cgroup/jobs/cpu.max", "50000 100000\n");
  write("sys/fs/cgroup/jobs/memory.max", "4096\n");
  write("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  EXPECT_EQ(usable_cores(root), 1);
  EXPECT_EQ(usable_memory_bytes(root), 4096);
}

TEST_F(MachineTest, ReadsATreeForEachController) {
  write("proc/self/cgroup", "3:cpu,cpuacct:/\n2:memory:/\n");
  write("proc/meminfo", "MemAvailable:    8000 kB\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(usable_cores(root), 1);
  EXPECT_EQ(usable_memory_bytes(root), 8000 * 1024);
}

}  // namespace
}  // namespace geodesic
