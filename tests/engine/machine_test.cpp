#include "engine/runtime/machine.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

#include "engine/runtime/runtime.h"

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

TEST_F(MachineTest, WhatAGroupHoldsIsNotFreeUnlessItIsCachedFiles) {
  write("proc/self/cgroup", "0::/job\n");
  write("sys/fs/cgroup/job/memory.max", "90000\n");
  write("sys/fs/cgroup/job/memory.current", "50000\n");
  write("sys/fs/cgroup/job/memory.stat", "file 30000\ninactive_file 15000\nactive_file 5000\n");
  EXPECT_EQ(usable_memory_bytes(root), 60000);
  write("sys/fs/cgroup/job/memory.high", "70000\n");
  EXPECT_EQ(usable_memory_bytes(root), 40000);
  write("proc/self/status", "VmRSS: 40 kB\n");
  EXPECT_EQ(usable_memory_bytes(root), 70000 - 40 * 1024);

  write("proc/self/cgroup", "2:memory:/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "900000\n");
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "500000\n");
  write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 100000\n");
  EXPECT_EQ(usable_memory_bytes(root), 500000);
}

TEST_F(MachineTest, ProcessesShareTheMaskAndTheQuota) {
  EXPECT_EQ(share_of_cores(4, 4096, root), usable_cores(root));
  EXPECT_EQ(share_of_cores(2, 2, root), 1);
  write("proc/self/cgroup", "0::/\n");
  write("sys/fs/cgroup/cpu.max", "400000 100000\n");
  EXPECT_EQ(share_of_cores(4, 4096, root), 1);
}

TEST(DefaultMemoryLimit, BindsTheResidentSizeLikeAGivenOne) {
  Runtime runtime;
  EXPECT_LT(runtime.memory().ceiling().value(), resident_bytes() + usable_memory_bytes());
}

}  // namespace
}  // namespace geodesic
