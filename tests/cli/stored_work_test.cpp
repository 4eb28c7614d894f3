#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "tests/cli/harness.h"

// Work folders that earlier builds left must go on to the answer of an unbroken search.

namespace geodesic::cli {
namespace {

class StoredWork : public CliTest {
 protected:
  void expect_to_resume(const std::filesystem::path& stored) const {
    const std::string name = stored.filename();
    SCOPED_TRACE(name);
    const std::vector<std::string> parts = absl::StrSplit(name, '-');
    const std::string config = stored / "puzzle.toml";
    std::filesystem::remove_all(path("work"));
    std::filesystem::copy(stored, path("work"), std::filesystem::copy_options::recursive);

    const Result resumed = run({parts.at(0), config, "--format=json", "--method", parts.at(1),
                                "--work-dir", path("work")});
    ASSERT_EQ(resumed.code, 0) << resumed.err;
    EXPECT_TRUE(has(resumed.err, "resuming"));

    const Result plain = run({parts[0], config, "--format=json", "--method=bfs", "--symmetry=off"});
    auto found = nlohmann::json::parse(resumed.out);
    auto expected = nlohmann::json::parse(plain.out);
    for (const char* field : {"status", "length", "optimal", "layers", "farthest"}) {
      EXPECT_EQ(found[field], expected[field]) << field;
    }
    if (parts[0] == "explore") return;
    EXPECT_EQ(run({"verify", config, write("solution", resumed.out)}).code, 0);
  }
};

TEST_F(StoredWork, ResumesWhateverItsFormat) {
  using Listing = std::filesystem::directory_iterator;
  int folders = 0;
  for (const auto& format : Listing(GEODESIC_SOURCE_DIR "/tests/stored")) {
    for (const auto& stored : Listing(format)) {
      expect_to_resume(stored);
      ++folders;
    }
  }
  EXPECT_GE(folders, 20);
}

}  // namespace
}  // namespace geodesic::cli
