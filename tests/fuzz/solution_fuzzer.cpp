#include <absl/strings/str_cat.h>

#include <array>
#include <vector>

#include "puzzles/api/load.h"
#include "puzzles/api/verify.h"
#include "tests/fuzz/fuzz.h"

// Any bytes, as a solution of a puzzle of each kind.

namespace geodesic::fuzz {
namespace {

struct Sample {
  LoadedPuzzle loaded;
  std::uint64_t shortest;
};

std::vector<Sample> load_samples() {
  const std::string path = "puzzle = 'tokens'\nedges = [[1, 2], [2, 3], [3, 4], [4, 5]]\n";
  const std::array<std::pair<std::string, std::uint64_t>, 7> configs{
      {{"puzzle = 'hanoi'\ndisks = 2\npegs = 3", 3},
       {"puzzle = 'hanoi'\ndisks = 2\npegs = 3\nfaces = ['red', 'blue']", 4},
       {"puzzle = 'tiles'\nstart = [[0, 1], [3, 2]]", 2},
       {path + "start = [1, 3]\ngoal = [2, 5]", 3},
       {path + "start = {red = [1], 'sky blue' = [3]}\ngoal = {red = [2], 'sky blue' = [5]}", 3},
       {path + "start = [1, 3]\ngoal = [2, 5]\nrule = 'jump'", 2},
       {path + "start = [1, 3]\ngoal = [2, 5]\nrule = 'add-remove'\nthreshold = 1", 4}}};
  std::vector<Sample> samples;
  samples.reserve(configs.size());
  for (const auto& [text, shortest] : configs) {
    samples.push_back({parse_puzzle(text, "sample"), shortest});
  }
  return samples;
}

std::string judge(const Sample& sample, const std::string& path) {
  const auto verdict = unless_refused([&] { return verify(sample.loaded, path); });
  if (!verdict) return "refused";
  if (verdict->is_of_certificate) {
    require(verdict->fault.has_value(), "no certificate holds for a puzzle that has a solution");
    return "a wrong certificate";  // its message has a line number, which a blank line changes
  }
  require(verdict->fault || verdict->legal_moves >= sample.shortest,
          "nothing shorter than the optimum is verified");
  return absl::StrCat(verdict->legal_moves, " moves: ", verdict->fault.value_or("verified"));
}

}  // namespace

void try_input(std::string_view input) {
  static const std::vector<Sample> samples = load_samples();
  const std::string plain = write_file(scratch_path("plain"), input);
  const std::string saved = write_file(scratch_path("saved"), as_saved_on_windows(input));
  for (const Sample& sample : samples) {
    require(judge(sample, plain) == judge(sample, saved), "line ends do not change a verdict");
  }
}

}  // namespace geodesic::fuzz
