#include "engine/runtime/machine.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <malloc.h>
#include <oneapi/tbb/info.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace geodesic {
namespace {

namespace fs = std::filesystem;

// The number on the line of a file that begins with `key`.
std::optional<std::size_t> figure_in(const fs::path& file, const std::string& key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (absl::StartsWith(line, key)) return std::stoull(line.substr(key.size()));
  }
  return std::nullopt;
}

// A "Key:  123 kB" line of a file under /proc, in bytes.
std::optional<std::size_t> kernel_figure(const fs::path& file, const std::string& key) {
  const std::optional<std::size_t> figure = figure_in(file, key);
  return figure ? std::optional(*figure * 1024) : std::nullopt;
}

// The positive numbers that a file begins with. "max" and -1, which mean no limit, give none.
std::vector<double> limits_in(const fs::path& file) {
  std::vector<double> numbers;
  std::ifstream words(file);
  for (double number = 0; words >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

// The folders of this process's control group and of its ancestors, whose limits bind it too.
// Version 2 has one tree for all controllers; version 1 has a tree for each.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() != 3) continue;
    fs::path folder = root / "sys/fs/cgroup";
    if (!parts[1].empty()) {
      if (!absl::StrContains("," + parts[1] + ",", "," + controller + ",")) continue;
      folder /= controller;
    }
    folders.push_back(folder);
    for (const fs::path& name : fs::path(parts[2]).relative_path()) {
      folders.push_back(folder /= name);
    }
  }
  return folders;
}

double quota_of_cores(const fs::path& root) {
  double cores = std::numeric_limits<int>::max();
  for (const fs::path& group : control_groups(root, "cpu")) {
    const auto unified = limits_in(group / "cpu.max");
    if (unified.size() == 2) cores = std::min(cores, unified[0] / unified[1]);
    const auto quota = limits_in(group / "cpu.cfs_quota_us");
    const auto period = limits_in(group / "cpu.cfs_period_us");
    if (!quota.empty() && !period.empty()) cores = std::min(cores, quota[0] / period[0]);
  }
  return cores;
}

// What a control group holds, less the cached files that the kernel would drop to make room.
double bytes_held_by(const fs::path& group) {
  const auto version_1 = limits_in(group / "memory.usage_in_bytes");
  const auto usage = version_1.empty() ? limits_in(group / "memory.current") : version_1;
  double bytes = usage.empty() ? 0 : usage[0];
  for (const std::string cache : {"active_file ", "inactive_file "}) {
    const std::string key = version_1.empty() ? cache : "total_" + cache;
    bytes -= static_cast<double>(figure_in(group / "memory.stat", key).value_or(0));
  }
  return bytes;
}

}  // namespace

int usable_cores(const fs::path& root) {
  const double mask = tbb::info::default_concurrency();
  return static_cast<int>(std::ceil(std::min(mask, quota_of_cores(root))));
}

int share_of_cores(int processes, int shared_cores, const fs::path& root) {
  const double shared = std::ceil(std::min<double>(shared_cores, quota_of_cores(root)));
  return std::clamp(static_cast<int>(shared) / processes, 1, usable_cores(root));
}

std::size_t usable_memory_bytes(const fs::path& root) {
  auto bytes = static_cast<double>(kernel_figure(root / "proc/meminfo", "MemAvailable:")
                                       .value_or(std::numeric_limits<std::size_t>::max() / 2));
  const auto own =
      static_cast<double>(kernel_figure(root / "proc/self/status", "VmRSS:").value_or(0));
  for (const fs::path& group : control_groups(root, "memory")) {
    // Past memory.high the kernel all but stops a process.
    for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      for (const double limit : limits_in(group / file)) {
        bytes = std::clamp(limit - std::max(own, bytes_held_by(group)), 0.0, bytes);
      }
    }
  }
  return static_cast<std::size_t>(bytes);
}

std::size_t default_memory_limit(int processes) {
  return resident_bytes() + usable_memory_bytes() / 10 * 9 / processes;
}

std::optional<AddressSpace> limited_address_space() {
  std::optional<AddressSpace> space;
  for (const auto& [resource, key] : {std::pair{RLIMIT_AS, "VmSize:"}, {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::size_t mapped = kernel_figure("/proc/self/status", key).value_or(0);
    const std::size_t left = limit.rlim_cur - std::min<std::size_t>(limit.rlim_cur, mapped);
    if (!space || left < space->left) space = {limit.rlim_cur, left};
  }
  return space;
}

// Without streams, since an allocator may be what asks.
std::size_t resident_bytes() {
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  std::array<char, 64> text{};  // the pages that are mapped, those that are resident, and more
  const ssize_t length = read(file, text.data(), text.size());
  close(file);
  const char* begin = text.data();
  const char* end = begin + std::max<ssize_t>(length, 0);
  const char* space = std::find(begin, end, ' ');
  std::size_t pages = 0;
  if (space != end) std::from_chars(space + 1, end, pages);
  return pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t room_under(std::size_t ceiling, std::size_t wanted) {
  const auto room = [&] { return std::min(wanted, ceiling - std::min(ceiling, resident_bytes())); };
  if (room() == wanted) return wanted;
  malloc_trim(0);
  return room();
}

std::size_t peak_resident_bytes() {
  // Not getrusage(), whose peak survives exec and so can be the parent's.
  return kernel_figure("/proc/self/status", "VmHWM:").value_or(0);
}

void reset_peak_resident() { std::ofstream("/proc/self/clear_refs") << "5"; }

}  // namespace geodesic
