#include "engine/breadth_first/checkpoints.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "engine/breadth_first/listed_layers.h"
#include "engine/model/errors.h"
#include "engine/work/snapshot.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

// The snapshots of a checkpoint, and the numbers of the first.
enum Part : std::uint8_t { kSearch, kLayers, kStates, kGaps, kSweeps };
enum Field : std::uint8_t {
  kQuestion,
  kSymmetry,
  kHasWon,
  kStage,
  kLength,
  kStatesFound,
  kEffort,
  kExpanded,
  kGenerated,
  kSides  // the depth and the front of each
};

// Looking at the clock after every tiny layer would cost more than the layer.
constexpr std::uint64_t kStatesPerOffer = 256;

// Each thread gets buffers only if the budget is this many times all of them.
constexpr std::size_t kBudgetPerBuffers = 16;

// A guard beside the folder's fingerprint, against two searches that are given one folder.
std::uint64_t question_of(const Problem& problem) {
  State ends = problem.start;
  if (problem.goal) ends.insert(ends.end(), problem.goal->begin(), problem.goal->end());
  return fingerprint_of(std::as_bytes(std::span(ends)));
}

SavedSearch search_in(const Checkpoint& checkpoint) {
  check_saved(checkpoint.size() >= kSweeps && checkpoint[kSearch].numbers.size() == kSides + 4);
  const auto is_listed = [](const Snapshot& sweep) { return sweep.kind == ListedLayers::kKind; };
  const Snapshot& search = checkpoint[kSearch];
  const bool has_own_states = search.kind == "stubborn";
  return {search.kind, search.numbers[kHasWon] != 0,
          !has_own_states && std::all_of(checkpoint.begin() + kSweeps, checkpoint.end(), is_listed),
          checkpoint.size() > kSweeps ? checkpoint[kSweeps].kind : ""};
}

// Whether the sides, the path and its gaps fit together.
bool makes_sense(const SearchState& search, std::size_t sweeps, std::size_t words) {
  constexpr std::uint64_t kLongest = std::uint64_t{1} << 40;  // so that no size overflows
  const std::vector<std::uint64_t>& gaps = search.gaps;
  const std::uint64_t length = search.length;
  const std::uint64_t forward = search.sides[0].depth;
  const std::uint64_t backward = search.sides[1].depth;
  if (std::max({length, forward, backward}) > kLongest) return false;
  const bool has_path = search.states.size() == (length + 1) * words;
  switch (search.stage) {
    case SearchState::Stage::searching:
      return gaps.empty() && forward + backward == length && sweeps > (backward == 0 ? 0 : 1);
    case SearchState::Stage::tracing:
      return has_path && sweeps == 2 && !gaps.empty() && gaps.size() % 2 == 0 &&
             std::ranges::max(gaps) <= length && gaps.end()[-2] + forward + backward <= gaps.back();
    case SearchState::Stage::solved:
      return gaps.empty() && (has_path || search.states.empty());
    case SearchState::Stage::exhausted:
      return search.states.size() % words == 0;
  }
  return false;
}

}  // namespace

Checkpoints::Checkpoints(WorkFolder& folder, const Problem& problem, std::uint64_t symmetry,
                         Runtime& runtime, Outcome& outcome)
    : folder_(folder),
      runtime_(runtime),
      outcome_(outcome),
      words_(problem.domain->words()),
      question_(question_of(problem)),
      symmetry_(symmetry),
      buffers_(runtime.memory()),
      began_(runtime.seconds()) {
  const bool has_own_buffers = outcome.method == "disk";
  if (has_own_buffers) return;
  const std::size_t for_all = runtime.threads() * WorkFileWriter::kBytesPerThread;
  has_one_buffer_ = for_all > runtime.memory().available() / kBudgetPerBuffers;
  buffers_.resize(has_one_buffer_ ? WorkFileWriter::kBytesPerThread : for_all);
}

void Checkpoints::with_buffers(absl::FunctionRef<void()> work) {
  if (has_one_buffer_) return runtime_.on_one_thread(work);
  work();
}

std::vector<Snapshot> Checkpoints::resume(SearchState& search, std::size_t most_farthest) {
  const Checkpoint checkpoint = folder_.resume();
  if (checkpoint.empty()) return {};
  const auto say = [&](const auto&... words) { runtime_.whole().notice(absl::StrCat(words...)); };
  const std::string place = folder_.path();
  const SavedSearch saved = search_in(checkpoint);
  if (saved.method != outcome_.method && !(saved.can_go_to_disk && outcome_.method == "disk")) {
    throw InputError(absl::StrCat(place, " holds a checkpoint of ", saved.method));
  }
  const std::vector<std::uint64_t>& numbers = checkpoint[kSearch].numbers;
  if (numbers[kQuestion] != question_) {
    throw InputError(place + " holds the work of a search between other states");
  }
  // Folders that come from different runs may well have checkpoints of the same number.
  if (folder_.least_of_all(numbers[kStatesFound]) != numbers[kStatesFound]) {
    throw InputError(place + " is from another run than the folders of the other ranks");
  }
  const auto stage = static_cast<SearchState::Stage>(numbers[kStage]);
  if (stage == SearchState::Stage::searching && numbers[kSymmetry] != symmetry_) {
    throw InputError(
        absl::StrCat(place,
                     " holds a search under other symmetries than this run finds; go on with the "
                     "build that began it, or give this run a work folder of its own"));
  }
  const bool is_exhausted = stage == SearchState::Stage::exhausted;
  if (runtime_.max_depth() && *runtime_.max_depth() < numbers[kLength] + (is_exhausted ? 1 : 0)) {
    say("the checkpoint in ", place, " lies past the depth limit, and is left for a deeper run");
    is_off_ = true;
    return {};
  }
  std::vector<Word> states = SavedList().restore(checkpoint[kStates], search.states_memory);
  if (is_exhausted && states.size() / words_ < std::min(most_farthest, numbers[kSides + 1])) {
    say("the answer in ", place,
        " names too few of the farthest states, so the search begins anew");
    return {};
  }

  Reservation gaps_memory(runtime_.memory());
  outcome_.layers = layers_.restore(checkpoint[kLayers], search.layers_memory);
  outcome_.cost = {numbers[kExpanded], numbers[kGenerated]};
  search.stage = stage;
  search.length = numbers[kLength];
  search.states_found = found_at_last_offer_ = found_at_last_checkpoint_ = numbers[kStatesFound];
  search.states = std::move(states);
  search.gaps = SavedList().restore(checkpoint[kGaps], gaps_memory);
  for (std::size_t index = 0; index < search.sides.size(); ++index) {
    search.sides[index].depth = numbers[kSides + 2 * index];
    search.sides[index].front = numbers[kSides + 2 * index + 1];
  }
  check_saved(makes_sense(search, checkpoint.size() - kSweeps, words_));
  is_off_ = search.has_ended();
  say("resuming ", is_off_ ? "a finished search" : absl::StrCat("at depth ", search.length),
      " from the checkpoint in ", place);
  effort_ = numbers[kEffort];
  return {checkpoint.begin() + kSweeps, checkpoint.end()};
}

void Checkpoints::catch_up() { runtime_.spend(effort_ - std::min(effort_, runtime_.effort())); }

void Checkpoints::offer(SearchState& search, double growth) {
  if (is_off_ || !saves_sweeps_ || search.states_found < found_at_last_offer_ + kStatesPerOffer)
    return;
  found_at_last_offer_ = search.states_found;
  const double now = runtime_.seconds() - began_;
  const bool is_due = pace_.is_due(now, growth * (now - last_offer_), unsaved_bytes(search));
  if (folder_.least_of_all(is_due ? 1 : 0) != 0) take(search);
  last_offer_ = runtime_.seconds() - began_;
}

void Checkpoints::take(SearchState& search) {
  const bool has_news = saves_sweeps_ && search.states_found != found_at_last_checkpoint_;
  if (is_off_ || !(has_news || search.has_ended())) return;
  const double began = runtime_.seconds() - began_;
  const std::uint64_t bytes = unsaved_bytes(search);

  Checkpoint checkpoint(kSweeps);
  checkpoint[kSearch] = {
      outcome_.method,
      {question_, symmetry_, 0, static_cast<std::uint64_t>(search.stage), search.length,
       search.states_found, runtime_.effort(), outcome_.cost.expanded, outcome_.cost.generated}};
  for (const SearchState::Side& side : search.sides) {
    checkpoint[kSearch].numbers.push_back(side.depth);
    checkpoint[kSearch].numbers.push_back(side.front);
    if (!side.sweep) continue;
    std::optional<Snapshot> snapshot;
    with_buffers([&] { snapshot = side.sweep->save(folder_); });
    saves_sweeps_ = snapshot.has_value();
    if (!saves_sweeps_) {
      return runtime_.whole().notice(outcome_.method +
                                     " keeps no checkpoints here, only its answer");
    }
    checkpoint.push_back(std::move(*snapshot));
  }
  checkpoint[kLayers] = layers_.save(outcome_.layers, folder_);
  checkpoint[kStates] = SavedList().save(search.states, folder_);
  checkpoint[kGaps] = SavedList().save(search.gaps, folder_);
  folder_.commit(std::move(checkpoint));
  found_at_last_checkpoint_ = search.states_found;
  pace_.note_checkpoint(began, runtime_.seconds() - began_, bytes);
}

std::uint64_t Checkpoints::unsaved_bytes(const SearchState& search) const {
  std::uint64_t bytes =
      (outcome_.layers.size() - layers_.saved_count() + search.states.size()) * sizeof(Word);
  for (const SearchState::Side& side : search.sides) {
    if (side.sweep) bytes += side.sweep->unsaved_bytes();
  }
  return bytes;
}

std::optional<SavedSearch> saved_search(WorkFolder& folder) {
  const Checkpoint checkpoint = folder.resume();
  if (checkpoint.empty()) return std::nullopt;
  return search_in(checkpoint);
}

void note_win(const std::string& method, WorkFolder& folder) {
  Checkpoint checkpoint = folder.resume();
  if (checkpoint.empty() || checkpoint[kSearch].kind != method) return;
  checkpoint[kSearch].numbers[kHasWon] = 1;
  folder.commit(std::move(checkpoint));
}

}  // namespace geodesic
