#include "cli/scale/hardware.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <fstream>

#include "cli/quantity.h"
#include "engine/runtime/machine.h"

namespace geodesic::cli {
namespace {

// Linux gives no model name on Arm, where the architecture must do.
std::string processor_name() {
  std::ifstream lines("/proc/cpuinfo");
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("model name")) continue;
    return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

}  // namespace

Hardware Hardware::of_this_machine() {
  return {processor_name(), usable_cores(),
          static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))};
}

std::string Hardware::in_words() const {
  return absl::StrCat(processor, ", ", counted(std::to_string(cores), "usable core"), ", ",
                      rounded_bytes(memory_bytes));
}

}  // namespace geodesic::cli
