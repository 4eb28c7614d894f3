#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "puzzles/families/tokens/config/parts.h"

namespace geodesic {

// Gives each test a place for a work folder, on a disk that fails when it is told to.
class WorkTest : public testing::Test {
 protected:
  using Contents = std::map<std::string, std::string>;

  void SetUp() override;
  void TearDown() override;

  const std::filesystem::path& place() const { return place_; }
  Contents contents() const;
  void put(const std::string& name, const std::string& bytes) const;

  // After so many more writes and syncs the disk is full, until make_room().
  static void fill_disk_after(std::int64_t calls);
  static void make_room();

 private:
  std::filesystem::path place_;
};

}  // namespace geodesic
