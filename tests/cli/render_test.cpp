#include <absl/strings/str_split.h>

#include <map>

#include "puzzles/api/load.h"
#include "puzzles/families/tokens/config/parts.h"
#include "puzzles/render/chart.h"
#include "puzzles/scene/graph_layout.h"
#include "puzzles/scene/scene.h"
#include "puzzles/scene/subprocess.h"
#include "tests/cli/harness.h"

// What the page does in a browser is tested in tests/page.

namespace geodesic::cli {
namespace {

std::size_t count(const std::string& text, const char* part) {
  return std::vector<std::string>(absl::StrSplit(text, part)).size() - 1;
}

class Render : public CliTest {
 protected:
  std::string render(const std::string& name, std::vector<std::string> words) const {
    words.insert(words.begin(), {"render", "--output", path(name)});
    const Result result = run(words);
    EXPECT_EQ(result.code, 0) << result.err;
    return read(name);
  }

  void expect_refusal(const std::string& name, std::vector<std::string> words,
                      const std::string& cause) const {
    words.insert(words.begin(), {"render", "--output", write(name, "kept")});
    const Result result = run(words);
    EXPECT_EQ(result.code, 2) << cause;
    EXPECT_TRUE(has(result.err, cause));
    EXPECT_EQ(read(name), "kept");
  }

  Runtime runtime;
};

TEST_F(Render, TheUncoveredLettersReadMartinAndThenGardner) {
  const LoadedPuzzle loaded = load_puzzle(kGardner);
  const Scene scene = loaded.puzzle->scene(runtime);
  const auto spell = [&](auto shows, auto order) {
    std::map<std::pair<double, double>, std::string> letters;
    for (std::size_t place = 0; place < scene.places.size(); ++place) {
      const std::string& label = scene.places[place].label;
      if (shows(place)) letters[order(scene.places[place].at)] = label;
    }
    std::string word;
    for (const auto& [at, letter] : letters) word += letter;
    return word;
  };
  const auto by_column = [](Point at) { return std::pair(at.x, at.y); };
  const auto by_row = [](Point at) { return std::pair(at.y, at.x); };
  EXPECT_EQ(spell([&](Vertex at) { return loaded.tokens->start[at] == 0; }, by_column), "MARTIN");
  EXPECT_EQ(spell([&](Vertex at) { return loaded.tokens->goal[at] == 0; }, by_column), "GARDNER");
  EXPECT_EQ(spell([](Vertex) { return true; }, by_row), "MTIARNGDER");
}

TEST_F(Render, NoCircleTouchesAnotherOrAForeignEdge) {
  for (const char* name : {"martin-gardner", "four-coins", "four-colours", "jumping"}) {
    const Scene scene = load_puzzle(kConfigs + "tokens/" + name + ".toml").puzzle->scene(runtime);
    for (const Scene::Place& place : scene.places) {
      const double radius = place.size.x / 2;
      EXPECT_TRUE(radius < place.at.x && place.at.x < scene.size.x - radius) << name;
      EXPECT_TRUE(radius < place.at.y && place.at.y < scene.size.y - radius) << name;
      for (const Scene::Place& other : scene.places) {
        EXPECT_TRUE(&other == &place || (other.at - place.at).length() > 2 * radius) << name;
      }
      for (const Scene::Link& link : scene.links) {
        if (&scene.places[link.from] == &place || &scene.places[link.to] == &place) continue;
        for (int step = 0; step <= 50; ++step) {
          ASSERT_GT((link.curve.at(step / 50.0) - place.at).length(), radius) << name;
        }
      }
    }
  }
}

TEST_F(Render, PicturesShowEveryPieceTwiceAndRepeatExactly) {
  const std::map<std::string, std::size_t> pieces{
      {"hanoi/cyclic.toml", 5}, {"tiles/fifteen.toml", 15}, {"tokens/four-colours.toml", 4}};
  for (const auto& [config, expected] : pieces) {
    const std::string svg = render("a.SVG", {kConfigs + config});
    EXPECT_EQ(count(svg, R"(class="mark")"), 2 * expected) << config;
    EXPECT_EQ(render("b.svg", {kConfigs + config}), svg);
  }
}

TEST_F(Render, TheReadmesPictureIsCurrent) {
  EXPECT_EQ(render("gardner.svg", {kGardner}),
            read(GEODESIC_SOURCE_DIR "/docs/martin-gardner.svg"));
}

TEST_F(Render, TheStateGraphHasEveryStateAndMove) {
  const std::string tower = render("tower.dot", {kClassic, "--set", "disks=3"});
  EXPECT_EQ(count(tower, " -- "), 39);
  EXPECT_EQ(count(tower, "penwidth=3"), 7);
  EXPECT_EQ(count(output_of({"neato", "-Tplain"}, tower, "", runtime), "\nnode "), 27);

  const std::string cyclic = render("c.dot", {kConfigs + "hanoi/cyclic.toml", "--set", "disks=1"});
  EXPECT_TRUE(cyclic.starts_with("digraph"));
  EXPECT_EQ(count(cyclic, " -> "), 3);
  EXPECT_EQ(count(render("dead.dot", {dead_end()}), "penwidth"), 0);
}

TEST_F(Render, NamesStayTextInTheStateGraph) {
  const std::string dot = render(
      "odd.dot", {kClassic, "--set", "disks=1", "--set", R"(pegs=['A', '"];\N&lt;é\', 'C'])"});
  EXPECT_TRUE(has(dot, R"([label="\"];\\N&amp;lt;é\\"])"));
  EXPECT_EQ(count(output_of({"neato", "-Tplain"}, dot, "", runtime), "\nnode "), 3);
}

TEST_F(Render, APageSaysWhatItLacks) {
  const std::string whole = render("a.html", {kGardner});
  EXPECT_TRUE(has(whole, R"("length":"25","notes":[],"optimal":true)"));
  EXPECT_TRUE(has(render("b.html", {dead_end()}), R"("unsolvable":true)"));
  EXPECT_TRUE(has(render("c.html", {kClassic, "--set", "goal=A"}), R"("length":"0","notes":[])"));
  EXPECT_TRUE(has(render("d.html", {kGardner, "--no-moves"}), R"("route":[])"));

  const Result stopped =
      run({"render", kGardner, "--method=bfs", "--max-depth=3", "--output", path("e.html")});
  EXPECT_EQ(stopped.code, 0);
  EXPECT_TRUE(has(stopped.err, "None is shorter than 4 moves"));
  EXPECT_TRUE(has(read("e.html"), R"("length":null)"));
}

TEST_F(Render, MistakesAndOversizedPuzzlesLeaveTheFileAlone) {
  expect_refusal("a.png", {kGardner}, "FILE.svg");
  expect_refusal("a.svg", {kGardner, kClassic}, "only a .html page");
  expect_refusal("a.html", {kGardner, path("absent.toml")}, "cannot be read");
  expect_refusal("a.svg", {kClassic, "--set", "disks=100000"}, "100000 disks");
  expect_refusal("a.html", {kFourPegs, "--set", "disks=1000"}, "too large for a page");
  expect_refusal("a.dot", {kClassic, "--set", "disks=9"}, "10000 states");
  const std::map<std::string, std::string> mistakes{
      {"positions={a=[0,0]}", "lacks vertex 'b'"},
      {"positions={a=[0,0],b=[0.0,-0.0],c=[1,1]}", "same position as 'a'"},
      {"positions={a=[0,nan]}", "a number from"},
      {"positions={a=[1]}", "a position, as in"},
      {"labels.z=Z", "no vertex 'z'"}};
  for (const auto& [setting, cause] : mistakes) {
    expect_refusal("a.svg", {short_walk(), "--set", setting}, cause);
  }
  EXPECT_EQ(run({"render", kGardner}).code, 2);
  EXPECT_EQ(run({"render", kGardner, "--output", write("a.html", "kept")}, true).code, 3);
  EXPECT_EQ(read("a.html"), "kept");
}

TEST_F(Render, ExplorePlotsABarForEachLayer) {
  EXPECT_EQ(run({"explore", kClassic, "--set", "disks=3", "--plot", path("layers.svg")}).code, 0);
  EXPECT_EQ(count(read("layers.svg"), R"(class="bar")"), 8);
  EXPECT_TRUE(has(read("layers.svg"), "27 states, radius 7"));
  EXPECT_EQ(run({"explore", kClassic, kGardner, "--plot", path("two.svg")}).code, 2);

  Outcome vast;
  vast.large_layers.assign(2000, 1);
  vast.states = vast.large_layers.back() = Integer(1) << 2000;
  const std::string svg = plot_layers(vast, "vast");
  EXPECT_EQ(count(svg, R"(class="bar")"), 500);
  EXPECT_TRUE(has(svg, ">1e700<"));
  EXPECT_TRUE(has(svg, "about 1.14e602 states before a limit"));
}

}  // namespace
}  // namespace geodesic::cli
