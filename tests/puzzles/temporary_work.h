#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "engine/work/work_folder.h"

namespace geodesic {

// A new work folder, which is removed with this.
class TemporaryWork {
 public:
  WorkFolder& folder() { return folder_; }

 private:
  struct Place {
    Place() { EXPECT_NE(mkdtemp(path.data()), nullptr); }
    ~Place() { std::filesystem::remove_all(path); }

    std::string path = testing::TempDir() + "geodesic-XXXXXX";
  };

  Place place_;
  WorkFolder folder_{place_.path, "test"};
};

}  // namespace geodesic
