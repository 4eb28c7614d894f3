#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

// Numbers as people type and read them.

namespace geodesic::cli {

// Each throws InputError with the cause.
std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most);
std::size_t parse_bytes(const std::string& text);                       // "8G", "1.5 GiB"
std::chrono::duration<double> parse_duration(const std::string& text);  // "90s", "2h", "0.5"

}  // namespace geodesic::cli
