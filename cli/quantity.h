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

std::string rounded_count(double count);       // "67.1M"
std::string rounded_bytes(std::size_t bytes);  // "1.5 GiB"

// "1 move", "25 moves". The count is in digits because it may be of any size.
std::string counted(const std::string& digits, const std::string& noun);

}  // namespace geodesic::cli
