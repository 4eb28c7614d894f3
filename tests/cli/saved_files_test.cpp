#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <filesystem>

#include "puzzles/api/load.h"
#include "puzzles/input/config/toml.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

// A puzzle of each kind, where @1, @2 and @3 stand for the user's names.
struct Named {
  const char* config;
  const char* first_line;  // of its solution
};

const std::vector<Named> kNamedPuzzles{
    {"puzzle = 'hanoi'\ndisks = 2\npegs = ['@1', '@2', '@3']\narcs = 'linear'\n",
     "Solved in 8 moves"},
    {"puzzle = 'hanoi'\ndisks = 2\npegs = ['@1', '@2', '@3']\ncolours = ['@1', '@2']\n"
     "size_rule = 'usual'\nstart = { '@1' = ['n..1'] }\ngoal = { '@3' = ['n..1'] }\n",
     "Solved in 11 moves"},
    {"puzzle = 'hanoi'\ndisks = 2\nfaces = ['@1', '@2']\npegs = ['@3', 'x', 'y']\n"
     "start = { '@3' = 'n..1 @1' }\n",
     "Solved in 4 moves"},
    {"puzzle = 'tokens'\nrule = 'slide'\nedges = [['@1', '@2'], ['@2', '@3']]\n"
     "start = { '@2' = ['@1'] }\ngoal = { '@2' = ['@3'] }\n",
     "Solved in 2 moves"},
    {"puzzle = 'tokens'\nrule = 'add-remove'\nthreshold = 0\ngraph = 'my graph.csv'\n"
     "start = ['@1']\ngoal = ['@2', '@3']\n",
     "Solved in 3 moves"},
    {"puzzle = 'tokens'\nlattice = 'square'\nrule = 'jump'\ntouching = 1\nsize = [3, 1]\n"
     "start = { '@1' = [[0, 0]], '@3' = [[1, 0]] }\ngoal = { '@1' = [[2, 0]], '@3' = [[1, 0]] }\n",
     "Solved in 1 move"},
    {"puzzle = 'tiles'\ntitle = '@3'\nstart = [[1, 2], [0, 3]]\n", "Solved in 1 move"}};

std::string with_names(const std::string& text) {
  return absl::StrReplaceAll(text, {{"@1", "São Paulo"}, {"@2", "light blue"}, {"@3", "東 côté"}});
}

// With a byte order mark, CRLF, blank lines, trailing spaces, capitals and no final newline.
std::string as_people_save(const std::string& text) {
  return absl::StrCat(
      "\uFEFF", absl::StrReplaceAll(text.substr(0, text.size() - 1), {{"\n", "  \r\n\r\n"},
                                                                      {"puzzle", "Puzzle"},
                                                                      {"hanoi", "Hanoi"},
                                                                      {"tokens", "TOKENS"},
                                                                      {"tiles", "Tiles "},
                                                                      {"linear", "Linear"},
                                                                      {"usual", "Usual"},
                                                                      {"slide", "Slide"},
                                                                      {"jump", "Jump"},
                                                                      {"add-remove", "Add-Remove"},
                                                                      {"square", "Square"}}));
}

class SavedFiles : public CliTest {
 protected:
  // Writes a config and its graph into a folder of that name, and returns the config's path.
  std::string save(const std::string& folder, const Named& puzzle, bool clean) const {
    std::filesystem::create_directory(path(folder));
    const auto form = [&](const std::string& text) {
      return clean ? with_names(text) : as_people_save(with_names(text));
    };
    write(folder + "/my graph.csv", form("@1,@2\n@1,@3\n"));
    return write(folder + "/my puzzle.toml", form(puzzle.config));
  }
};

TEST_F(SavedFiles, SolveAndVerifyAsTheCleanFileDoes) {
  for (const Named& puzzle : kNamedPuzzles) {
    SCOPED_TRACE(puzzle.config);
    const std::string clean = save("clean", puzzle, true);
    const std::string saved = save("été 2", puzzle, false);
    const Result text = run({"solve", saved, "--threads=1"});
    ASSERT_TRUE(has(text.out, puzzle.first_line)) << text.err;
    EXPECT_EQ(text.out, run({"solve", clean, "--threads=1"}).out);
    EXPECT_EQ(identity_of(load_puzzle(saved)), identity_of(load_puzzle(clean)));
    const Result json = run({"solve", saved, "--threads=1", "--format=json"});
    for (const std::string& moves : {text.out, json.out}) {
      EXPECT_EQ(run({"verify", clean, write("my moves", moves)}).code, 0) << moves;
    }
  }
}

TEST_F(SavedFiles, NamesSurviveGenerateAndRender) {
  for (const Named& puzzle : kNamedPuzzles) {
    SCOPED_TRACE(puzzle.config);
    const std::string saved = save("été 2", puzzle, false);
    const Result made =
        run({"generate", saved, "--moves=1", "--threads=1", "-o", path("a b.toml")});
    ASSERT_EQ(made.code, 0) << made.err;
    EXPECT_TRUE(has(read("a b.toml"), "東 côté"));
    EXPECT_TRUE(has(run({"solve", path("a b.toml"), "--threads=1"}).out, "Solved in 1 move "));
    const Result drawn = run({"render", saved, "--threads=1", "-o", path("a b.html")});
    ASSERT_EQ(drawn.code, 0) << drawn.err;
    EXPECT_TRUE(has(read("a b.html"), "東 côté"));
  }
}

TEST_F(SavedFiles, WhatIsNoConfigGetsItsCause) {
  const std::string huge = write("huge.toml", std::string(1 << 16, ' '));
  std::filesystem::resize_file(huge, kMostConfigBytes + 1);
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {write("empty.toml", ""), "empty.toml:1: the config is empty"},
           {write("wide.toml", std::string("\xFF\xFEp\0u\0", 6)), "wide.toml: not UTF-8 text"},
           {"/dev/zero", "/dev/zero: not UTF-8 text"},
           {huge, "huge.toml: a config can be at most 64 MiB"}}) {
    const Result result = run({"solve", file});
    EXPECT_EQ(result.code, 2);
    EXPECT_TRUE(has(result.err, cause));
  }
}

}  // namespace
}  // namespace geodesic::cli
