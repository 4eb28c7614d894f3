#pragma once

#include <cstddef>
#include <filesystem>

// What this process may use, and what it has used. `root` stands for "/" so that tests can
// describe a container.

namespace geodesic {

// The cores in the process's affinity mask, or its control group's quota if that is less.
int usable_cores(const std::filesystem::path& root = "/");

// The memory that is available now, or the control group's limit if that is less.
std::size_t usable_memory_bytes(const std::filesystem::path& root = "/");

std::size_t resident_bytes();

// How much of `wanted` the process can add to its resident size without passing `ceiling`. If that
// is not all, the heap's free pages go back to the system first. It allocates nothing.
std::size_t room_under(std::size_t ceiling, std::size_t wanted);

// The most that this process has had resident since it began, or since reset_peak_resident().
std::size_t peak_resident_bytes();
void reset_peak_resident();

}  // namespace geodesic
