#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

// What this process may use, and what it has used. `root` stands for "/" so that tests can
// describe a container.

namespace geodesic {

// The cores in the process's affinity mask, or its control group's quota if that is less.
int usable_cores(const std::filesystem::path& root = "/");

// The cores for one of so many processes, which share that quota and a mask of `shared_cores`.
int share_of_cores(int processes, int shared_cores, const std::filesystem::path& root = "/");

// The memory that is available now, or what the control group has left if that is less.
std::size_t usable_memory_bytes(const std::filesystem::path& root = "/");

// What the process holds, and nine tenths of its share of the usable memory.
std::size_t default_memory_limit(int processes = 1);

// Under `ulimit -v` or `ulimit -d`, which count what is mapped, used or not.
struct AddressSpace {
  std::size_t limit, left;
};
std::optional<AddressSpace> limited_address_space();

std::size_t resident_bytes();

// How much of `wanted` the process can add to its resident size without passing `ceiling`. If that
// is not all, the heap's free pages go back to the system first. It allocates nothing.
std::size_t room_under(std::size_t ceiling, std::size_t wanted);

// The most that this process has had resident since it began, or since reset_peak_resident().
std::size_t peak_resident_bytes();
void reset_peak_resident();

}  // namespace geodesic
