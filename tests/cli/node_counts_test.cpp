#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <nlohmann/json.hpp>

#include "tests/cli/harness.h"

// A change that is meant only for speed or for tidiness must leave these counts as they are.

namespace geodesic::cli {
namespace {

struct Pinned {
  std::string line;
  std::uint64_t expanded, generated;
};

using NodeCounts = CliTest;

TEST_F(NodeCounts, ArePinnedForEveryMethod) {
  for (const auto& [line, expanded, generated] : std::vector<Pinned>{
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=bfs", 8252, 49070},
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=bidirectional", 1485, 8804},
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=dense", 2612, 15654},
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=disk", 1485, 8804},
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=astar", 25, 143},
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=idastar", 25, 74},
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=symbolic", 10772, 173334},
           {"solve @hanoi/four-pegs.toml --set=disks=7 --method=stubborn", 16378, 97512},
           {"explore @hanoi/cyclic.toml --set=disks=7 --method=bfs", 2187, 3279},
           {"explore @hanoi/cyclic.toml --set=disks=7 --method=dense", 2187, 3279},
           {"explore @hanoi/cyclic.toml --set=disks=7 --method=disk", 2187, 3279},
           {"explore @hanoi/cyclic.toml --set=disks=7 --method=symbolic", 40, 120},
           {"solve @hanoi/four-pegs.toml --set=disks=13 --method=astar --heuristic=patterns",
            1200495, 7200903},
           {"solve @hanoi/magnetic.toml --set=disks=5 --method=astar --heuristic=patterns", 83,
            181},
           {"solve @hanoi/magnetic.toml --set=disks=5 --method=symbolic", 39328, 20790},
           {"solve @hanoi/bicolor.toml --set=disks=3 --method=bidirectional", 1082, 3876},
           {"solve @tokens/martin-gardner.toml --method=bfs", 44, 112},
           {"solve @tokens/martin-gardner.toml --method=bidirectional", 40, 100},
           {"solve @tokens/martin-gardner.toml --method=dense", 40, 103},
           {"solve @tokens/martin-gardner.toml --method=astar", 42, 97},
           {"solve @tokens/martin-gardner.toml --method=bfhs", 117, 294},
           {"solve @tokens/martin-gardner.toml --method=idastar", 285, 693},
           {"solve @tokens/martin-gardner.toml --method=symbolic", 946, 878},
           {"solve @tokens/martin-gardner.toml --method=stubborn", 44, 103},
           {"solve @tokens/pebbles.toml --method=anytime", 0, 12549},
           {"explore @records/slide-31.toml --method=dense", 1446, 2672},
           {"solve @tokens/one-way.toml --method=bidirectional", 611, 1894},
           {"solve @tokens/one-way.toml --method=astar", 830, 2564},
           {"solve @tokens/one-way.toml --method=symbolic", 18020, 27530},
           {"solve @tokens/coin-triangle.toml --method=astar", 3, 163},
           {"solve @tiles/eight.toml --method=bidirectional", 12452, 34618},
           {"solve @tiles/eight.toml --method=dense", 12452, 34618},
           {"solve @tiles/eight.toml --method=astar", 66, 189},
           {"solve @tiles/eight.toml --method=idastar", 89, 161},
       }) {
    std::vector<std::string> words = absl::StrSplit(line, ' ');
    words[1] = absl::StrReplaceAll(words[1], {{"@", kConfigs}});
    words.emplace_back("--format=json");
    if (line.ends_with("disk")) words.push_back("--work-dir=" + path(words[0]));
    const auto report = nlohmann::json::parse(run(words).out);
    EXPECT_EQ(report.at("expanded"), expanded) << line;
    EXPECT_EQ(report.at("generated"), generated) << line;
  }
}

}  // namespace
}  // namespace geodesic::cli
