#include <gtest/gtest.h>

#include "engine/model/errors.h"
#include "puzzles/api/load.h"
#include "puzzles/families/hanoi/hanoi.h"
#include "puzzles/families/tiles/tiles.h"
#include "puzzles/graph/graph.h"
#include "puzzles/input/config/toml.h"

namespace geodesic {
namespace {

using Settings = std::vector<std::string>;

const std::string kHanoi = "puzzle = 'hanoi'\ndisks = 3\n";
const std::string kTokens = "puzzle = 'tokens'\nedges = [['a', 'b'], ['b', 'c'], ['c', 'd']]\n";
const std::string kTiles = "puzzle = 'tiles'\n";

std::string error_of(const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

void expect_error(const std::string& text, const std::string& beginning,
                  const Settings& settings = {}) {
  const std::string error = error_of([&] { parse_puzzle(text, "p.toml", settings); });
  EXPECT_TRUE(error.starts_with(beginning)) << error << "\nshould begin\n" << beginning;
}

// The start, the goal and the start's children: enough to tell small puzzles apart.
std::vector<State> outline_of(const std::string& text, const Settings& settings = {}) {
  const Problem problem = parse_puzzle(text, "p.toml", settings).puzzle->problem();
  std::vector<State> states = problem.domain->neighbours(problem.start, Direction::forward);
  states.insert(states.end(), {problem.start, *problem.goal});
  return states;
}

TEST(BadConfig, Keys) {
  expect_error("disks = 3", "p.toml:1: the key 'puzzle' is missing");
  expect_error("\npuzle = 'hanoi'", "p.toml:2: unknown key 'puzle'; did you mean 'puzzle'?");
  expect_error("puzzle = 'tile'", "p.toml:1: 'puzzle' cannot be 'tile'; did you mean 'tiles'?");
  expect_error("puzzle = 'hanoi'", "p.toml:1: the key 'disks' is missing");
  expect_error(kHanoi + "gaol = 'B'", "p.toml:3: unknown key 'gaol'; did you mean 'goal'?");
  expect_error(kHanoi + "zebra = 1\nantelope = 2",
               "p.toml:3: unknown key 'zebra'; the choices are");
  expect_error(kHanoi + "Disks = 4", "p.toml:3: 'disks' is given twice");
  expect_error(kHanoi + "start = A",
               "p.toml:3: not valid TOML at column 9: Error while parsing value: could not "
               "determine value type; text needs straight quotes");
  expect_error(kHanoi + "[output]\ngoal = 'B'", "p.toml:4: unknown key 'goal' in [output]");
  expect_error("puzzle = 'hanoi'\n[output]\ndisks = 3", "p.toml:3: 'disks' is inside [output]");
  expect_error("puzzle = 'hanoi'\ndisks = 3\n[generated]\noptimum = 7\npegs = 4",
               "p.toml:5: 'pegs' is inside [generated]");
}

TEST(BadConfig, WhatIsNotTomlGetsAdvice) {
  for (const auto& [text, advice] : std::vector<std::pair<std::string, std::string>>{
           {"title = 'caf\xE9'\n", "save the file as UTF-8"},
           {"puzzle = “hanoi”\n", "text needs straight quotes"},
           {"puzzle = \"hanoi”\n", "does the text end in a straight quote?"},
           {"puzzle = tokens\n", "text needs straight quotes"},
           {"size_rule = none\n", "text needs straight quotes"},
           {"goal = inside\n", "text needs straight quotes"},
           {R"(graph = "C:\data")", "single quotes keeps its backslashes"},
           {R"(graph = "C:\Users")", "single quotes keeps its backslashes"},
           {R"(graph = "C:\edges")", "single quotes keeps its backslashes"},
           {"puzzle = 'hanoi'\rdisks = 3\r", "lines must end in LF or CRLF"},
           {"puzzle: hanoi\n", "not YAML or JSON"},
           {R"({"puzzle": "hanoi"})", "not YAML or JSON"},
           {"start = { light blue = 1 }", "quotes round a key that has spaces or accents"},
           {"start = { écru = 1 }", "quotes round a key that has spaces or accents"},
           {"start = " + std::string(100'000, '['), "nested value depth of 256"}}) {
    const std::string error = error_of([&text = text] { parse_puzzle(text, "p.toml"); });
    EXPECT_TRUE(error.starts_with("p.toml:1: not valid TOML")) << error;
    EXPECT_NE(error.find(advice), std::string::npos) << error;
  }
}

TEST(BadConfig, KeysTooDeepForTheStack) {
  std::string key = "a";
  for (int part = 0; part < 100000; ++part) key += ".'a'";
  const std::string cause = ": a dotted key can have at most 8 parts";
  expect_error(kHanoi + key + " = 1", "p.toml:3" + cause);
  expect_error(kHanoi + "# it's\n[" + key + "]", "p.toml:4" + cause);
  expect_error(kHanoi + R"(a = {b = """\"""""", )" + key + " = 1}", "p.toml:3" + cause);
  expect_error(kHanoi, "p.toml: --set " + key + "=1" + cause, {key + "=1"});
  expect_error(kHanoi, "p.toml: --set goal={a.", {"goal={" + key + "=1}"});
}

TEST(Config, DotsInTextAndCommentsAreNoKeys) {
  EXPECT_EQ(outline_of(kHanoi + R"(pegs = ['\', "\".........", '''
it's.........'''] # .........)",
                       {"output.after=Done........."}),
            outline_of(kHanoi));
}

TEST(BadConfig, Files) {
  EXPECT_EQ(error_of([] { load_puzzle("no-such.toml"); }),
            "no-such.toml: cannot be read: No such file or directory");
  EXPECT_EQ(error_of([] { load_puzzle("."); }), ".: cannot be read: Is a directory");
  expect_error(std::string(kMostConfigBytes + 1, ' '), "p.toml: a config can be at most 64 MiB");
}

TEST(BadConfig, Overrides) {
  expect_error(kHanoi, "p.toml: --set disks: expected KEY=VALUE", {"disks"});
  expect_error(kHanoi, "p.toml: --set =3: the key is empty", {"=3"});
  expect_error(kHanoi, "p.toml: --set disk=4: unknown key 'disk'; did you mean 'disks'?",
               {"disk=4"});
  expect_error(kHanoi, "p.toml: --set disks.a=4: 'disks' is not a table", {"disks.a=4"});
  expect_error(kHanoi, "p.toml: --set disks=0: 'disks' needs a whole number from 1", {"disks=0"});
  expect_error(kHanoi,
               "p.toml: --set goal=[A,B,C]: there is no peg '[A,B,C]'; the choices are A, B, C (a "
               "list must be TOML",
               {"goal=[A,B,C]"});
}

TEST(BadConfig, Hanoi) {
  for (const std::string disks : {"0", "-1", "100001", "4294967297", "2.5", "'three'"}) {
    expect_error("puzzle = 'hanoi'\ndisks = " + disks,
                 "p.toml:2: 'disks' needs a whole number from 1 to 100000, not ");
  }
  expect_error("puzzle = 'hanoi'\nstart = []",
               "p.toml:2: 'start' needs the pegs of 1 to 100000 disks");
  expect_error(kHanoi + "pegs = 17", "p.toml:3: 'pegs' needs a whole number from 3 to 16, not 17");
  expect_error(kHanoi + "pegs = ['x', 'y']",
               "p.toml:3: 'pegs' needs 3 to 16 names, not a list of 2");
  expect_error(kHanoi + "pegs = [1, 2, '1']", "p.toml:3: two pegs are named '1'");
  expect_error(kHanoi + "pegs = [1, 2, '']", "p.toml:3: a name cannot be empty");
  expect_error(kHanoi + R"(pegs = [1, 2, "a\nb"])", "p.toml:3: a name cannot hold a line break");
  expect_error(kHanoi, "p.toml: --set goal=\xE9: a name is not in UTF-8", {"goal=\xE9"});
  expect_error(kHanoi + "goal = 'B\u00A0'", "p.toml:3: the name 'B\u00A0' begins or ends with");
  expect_error(kHanoi + "colours = ['blue', 'blue green']",
               "p.toml:3: 'blue' and 'blue green' cannot both");
  expect_error(kHanoi + "colours = ['2 stars', 'red']", "p.toml:3: '2 stars' cannot name a colour");
  expect_error(kHanoi + "goal = 'D'", "p.toml:3: there is no peg 'D'; the choices are A, B, C");
  expect_error(kHanoi + "goal = 'b'", "p.toml:3: there is no peg 'b'; did you mean 'B'?");
  expect_error(kHanoi + "goal = ['A']",
               "p.toml:3: 'goal' needs one peg, or a peg for each of the 3");
  expect_error(kHanoi + "arcs = 'cycle'",
               "p.toml:3: 'arcs' cannot be 'cycle'; did you mean 'cyclic'");
  expect_error(kHanoi + "arcs = ['A', 'B']", "p.toml:3: 'arcs' needs pairs of pegs");
  expect_error(kHanoi + "arcs = [\n['A', 'B'],\n['B', 'B']]",
               "p.toml:5: the arc from peg 'B' to itself");
}

TEST(BadConfig, Tokens) {
  const auto expect = [](const std::string& start, const std::string& goal,
                         const std::string& error) {
    expect_error(kTokens + "start = " + start + "\ngoal = " + goal, "p.toml:" + error);
  };
  expect("['a', 'e']", "['a', 'c']", "3: there is no vertex 'e'");
  expect("['a', 'c']", "['c', 'd']", "4: the goal has tokens on the joined vertices 'c' and 'd'");
  expect("['a', 'a']", "['a', 'c']", "3: the start has two tokens on vertex 'a'");
  expect("['a', 'c']", "['a']", "4: unequal numbers of tokens: the start has 2 and the goal has 1");
  expect("{red = ['a'], blue = ['b']}", "{}", "3: the start has tokens on the joined vertices");
  expect("{red = ['a'], blue = ['c']}", "{red = ['a']}", "4: unequal numbers of blue tokens");
  expect("{blue = ['a']}", "{bleu = ['a']}",
         "4: the start has no colour 'bleu'; did you mean 'blue'?");
  expect("{red = ['a']}", "['a']", "4: the start and the goal must both be lists");
  expect("{}", "{}", "3: 'start' names no colour");
  expect_error(kTokens + "rule = 'hop'",
               "p.toml:3: 'rule' cannot be 'hop'; the choices are slide, jump");
  expect_error("puzzle = 'tokens'\nedges = [[1, '1']]",
               "p.toml:2: the edge from vertex '1' to itself");
  expect_error("puzzle = 'tokens'\nedges = [[1, 2, 3]]",
               "p.toml:2: 'edges' needs pairs of vertices");
  expect_error("puzzle = 'tokens'\nedges = []", "p.toml:2: the graph has no vertices");
}

TEST(BadConfig, AKeyUnderATableIsNoColour) {
  expect_error(kTokens + "partial = true\ngoal = {red = 'b'}\n[start]\nred = 'a'\ntouching = 1",
               "p.toml:7: 'touching' is inside [start]");
  expect_error(kTokens + "start = ['a']\ngoal = ['b']\n[labels]\na = 'A'\nrule = 'jump'",
               "p.toml:7: there is no vertex 'rule'");
}

TEST(BadConfig, NamesThatTomlWouldRespell) {
  for (const std::string name : {"1_11", "+111", "0x6F", "0xF4240"}) {
    expect_error("puzzle = 'tokens'\nedges = [['é', 111], [5, " + name + "]]",
                 "p.toml:2: TOML reads this name as the number ");
  }
  const std::string numbered =
      "puzzle = 'tokens'\nedges = [[ 1 ,\t12\r\n], [-3,12],['1#2', 1]]\nstart = {red = 1}\n"
      "[goal]\nred = -3";
  expect_error(numbered, "p.toml: --set goal.red=1_2: TOML reads this name", {"goal.red=1_2"});
  EXPECT_EQ(outline_of(numbered, {"goal.red=1#2"}), outline_of(numbered, {"goal.red='1#2'"}));
  EXPECT_EQ(outline_of(kHanoi, {"disks=1_0"}), outline_of(kHanoi, {"disks=10"}));
}

TEST(Config, OverridesKeepTheCaseOfNames) {
  const std::string partial = kTokens + "partial = true\nstart = {r = 'a', R = 'd'}\n";
  EXPECT_EQ(outline_of(partial + "goal = {r = 'a'}", {"GOAL.R=c"}),
            outline_of(partial + "goal = {r = 'a', R = 'c'}"));
}

TEST(BadConfig, Tiles) {
  expect_error(kTiles + "start = [[1, 2],\n[2, 0]]", "p.toml:3: tile 2 is repeated in 'start'");
  expect_error(kTiles + "start = [[1, 2],\n[0]]", "p.toml:3: a row of 'start' has 1 cell");
  expect_error(kTiles + "start = [[]]", "p.toml:2: a board needs 1 to 10000 cells, not 0");
  expect_error(kTiles + "start = [[1, 0]]\ngoal = [[1], [0]]", "p.toml:3: the goal has 2 rows");
  std::string row;
  for (int tile = 0; tile <= 10'000; ++tile) row += std::to_string(tile) + ",";
  expect_error(kTiles + "start = [[" + row + "]]",
               "p.toml:2: a board needs 1 to 10000 cells, not 10001");
}

TEST(BadConfig, Wording) {
  const std::string output = kHanoi + "[output]\n";
  expect_error(output + "move = '{disc}'",
               "p.toml:4: 'move' has no placeholder {disc}; did you mean 'disk'?");
  expect_error(output + "move = '{tile}'", "p.toml:4: 'move' has no placeholder {tile}");
  expect_error(output + "after = '{from}'", "p.toml:4: 'after' has no placeholder {from}");
  expect_error(output + "move = 'to {to'", "p.toml:4: 'move' has a lone brace");
  expect_error(output + "move = 'to}'", "p.toml:4: 'move' has a lone brace");
}

TEST(Config, ReadsAFileAsPeopleSaveIt) {
  EXPECT_EQ(
      outline_of(
          "\xEF\xBB\xBFPuzzle = 'Hanoi'  \r\n\r\nDISKS = 3\r\narcs = 'Cyclic'\r\ngoal = 'B '"),
      outline_of(kHanoi + "arcs = 'cyclic'\ngoal = 'B'\n"));
  EXPECT_EQ(outline_of(kHanoi + "pegs = ['là', 'ß', 'côté']\ngoal = 'ß'"),
            outline_of(kHanoi + "goal = 'B'"));
}

TEST(Config, WordsOfAStackMayHaveCapitalsAndSpaces) {
  const std::string plain = kHanoi +
                            "colours = ['a', 'b']\nfaces = ['u', 'd']\ncapacity = [6, 'n-1', 6]\n"
                            "start = { A = ['n..2 a/b u'], C = ['n..2 b/a d', '1 a', '1 b'] "
                            "}\ngoal_face = 'any'\ngoal = { A = 'a u', C = 'b d' }";
  const std::string typed =
      kHanoi +
      "colours = ['light blue', 'blue']\nfaces = ['N', 'S pole']\ncapacity = [6, 'N-1 ', 6]\n"
      "start = { A = ['N..2  light blue/blue N'], C = ['S pole N..2 blue/light blue', '1 light "
      "blue', '1 blue'] }\n"
      "goal_face = 'Any'\ngoal = { A = 'light blue N', C = 'blue S pole' }";
  EXPECT_EQ(outline_of(typed), outline_of(plain));
}

TEST(Config, OverridesAsScriptsWriteThem) {
  EXPECT_EQ(outline_of(kHanoi, {"disks=2\r", "arcs=Cyclic\r"}),
            outline_of("puzzle = 'hanoi'\ndisks = 2\narcs = 'cyclic'"));
  const std::string ends =
      kTokens + "start = {'St. Léger' = 'a', b = 'c'}\ngoal = {b = 'd', 'St. Léger' = ";
  EXPECT_EQ(outline_of(ends + "'a'}", {R"(goal."St. Léger"=b)", "blocking=False"}),
            outline_of(ends + "'b'}\nblocking = false"));
}

TEST(Config, ShortFormsMeanTheSame) {
  EXPECT_EQ(outline_of("puzzle = 'hanoi'\nstart = ['A', 'A', 'A']"), outline_of(kHanoi));
  EXPECT_EQ(outline_of(kTokens + "start = {red = 'a', blue = 'c'}\ngoal = {blue = 'd', red = 'b'}"),
            outline_of(kTokens +
                       "start = {red = ['a'], blue = ['c']}\ngoal = {red = ['b'], blue = ['d']}"));
}

TEST(Config, OverridesAreTomlOrBareTextAndTheLastWins) {
  EXPECT_EQ(outline_of(kHanoi, {"disks=9", "Disks = 2", "goal=B", "start=['A', 'C']"}),
            outline_of("puzzle = 'hanoi'\ngoal = 'B'\nstart = ['A', 'C']"));
  const std::string start = kTokens + "start = {red = ['a'], blue = ['c']}\n";
  EXPECT_EQ(outline_of(start, {"goal.red=['b']", "goal.blue=d"}),
            outline_of(start + "goal = {red = ['b'], blue = ['d']}"));
}

TEST(Graph, KeepsEachEdgeOnceWithRowsInOrder) {
  Names names;
  for (const char* name : {"a", "b", "a", "c", "d"}) names.add(name);
  const Graph graph(names, {{2, 1}, {0, 2}, {1, 2}, {2, 0}});
  EXPECT_EQ(graph.vertices(), 4);
  EXPECT_EQ(graph.edges(), 2);
  EXPECT_TRUE(std::ranges::equal(graph.neighbours(2), std::vector<Vertex>{0, 1}));
  EXPECT_TRUE(graph.neighbours(3).empty());
  EXPECT_TRUE(graph.joined(1, 2));
  EXPECT_FALSE(graph.joined(0, 1));
}

}  // namespace
}  // namespace geodesic
