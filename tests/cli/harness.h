#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace geodesic::cli {

struct Result {
  int code = -1;
  std::string out;
  std::string err;
};

inline const std::string kConfigs = GEODESIC_SOURCE_DIR "/configs/";
inline const std::string kClassic = kConfigs + "hanoi/classic.toml";
inline const std::string kFourPegs = kConfigs + "hanoi/four-pegs.toml";
inline const std::string kGardner = kConfigs + "tokens/martin-gardner.toml";

testing::AssertionResult has(const std::string& text, const std::string& part);

// Gives each test a folder of its own, and runs commands in this process.
class CliTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  std::string path(const std::string& name) const { return folder_ / name; }
  std::string write(const std::string& name, const std::string& text) const;  // returns its path
  std::string read(const std::string& name) const;

  Result run(const std::vector<std::string>& words, bool interrupted = false) const;

  // A token that slides along a - b - c, and one that has no way to its goal.
  std::string short_walk() const;
  std::string dead_end() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace geodesic::cli
