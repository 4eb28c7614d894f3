#include <functional>

#include "engine/breadth_first/disk/sorted_run.h"
#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "engine/work/work_folder.h"
#include "puzzles/api/load.h"
#include "tests/cli/harness.h"

// Work folders whose checksums are sound, and whose content is not.

namespace geodesic::cli {
namespace {

constexpr Word kHuge = ~Word{0};

class SenselessWork : public CliTest {
 protected:
  using Change = std::function<void(Checkpoint&)>;

  // Where some numbers lie in the first snapshot, and where the snapshots of the sweeps begin.
  static constexpr std::size_t kStage = 3, kLength = 4, kForwardDepth = 9, kSweep = 4;

  void SetUp() override {
    CliTest::SetUp();
    folder_.emplace(path("work"), "puzzle");
  }

  Outcome search(std::optional<std::uint64_t> depth) {
    Runtime runtime({.threads = 1, .max_depth = depth});
    return solve(loaded_.puzzle->problem(), {.method = method_, .work_folder = &*folder_}, runtime);
  }

  void stop_search(const std::string& config, Method method) {
    loaded_ = parse_puzzle(config, "sample");
    method_ = method;
    search(3);
    sound_ = folder_->resume();
  }

  // Each is refused; and the sound checkpoint then still gives a solution of this length.
  void expect_refused(const std::vector<Change>& changes, int length) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
      Checkpoint checkpoint = sound_;
      changes[index](checkpoint);
      folder_->commit(checkpoint);
      EXPECT_THROW(search(std::nullopt), InputError) << "change " << index;
    }
    folder_->commit(sound_);
    EXPECT_EQ(search(std::nullopt).length, length);
  }

  static Change number(std::size_t part, std::size_t index, Word value) {
    return [=](Checkpoint& checkpoint) { checkpoint[part].numbers.at(index) = value; };
  }
  static Change numbers(std::size_t part, const std::vector<Word>& values) {
    return [=](Checkpoint& checkpoint) { checkpoint[part].numbers = values; };
  }
  static Change no_files(std::size_t part) {
    return [=](Checkpoint& checkpoint) { checkpoint[part].files.clear(); };
  }
  static Change first_parts(std::size_t count) {
    return [=](Checkpoint& checkpoint) { checkpoint.resize(count); };
  }

  // The part's last file becomes one of a single block.
  Change block(std::size_t part, Word key, const std::vector<Word>& words) {
    const auto writer = folder_->new_file();
    writer->add(key, std::as_bytes(std::span(words)));
    return [part, file = writer->finish()](Checkpoint& checkpoint) {
      auto& files = checkpoint[part].files;
      (files.empty() ? files.emplace_back() : files.back()) = file;
    };
  }

  static constexpr const char* kTower = "puzzle = 'hanoi'\npegs = 4\ndisks = 3";

  std::optional<WorkFolder> folder_;
  LoadedPuzzle loaded_;
  Method method_ = Method::bfs;
  Checkpoint sound_;
};

TEST_F(SenselessWork, OfTheSearchIsRefused) {
  stop_search(kTower, Method::bidirectional);
  expect_refused({first_parts(1), first_parts(kSweep), first_parts(kSweep + 1), numbers(0, {}),
                  number(0, kStage, 1), number(0, kStage, 7), number(0, kLength, kHuge),
                  number(0, kForwardDepth, 9), numbers(3, {0, 99}), block(1, kHuge, {1})},
                 5);
}

TEST_F(SenselessWork, OfAGapWhoseEndsDoNotMeetIsRefused) {
  stop_search(kTower, Method::bidirectional);
  const Problem problem = loaded_.puzzle->problem();
  const auto one_move_short = [&](Checkpoint& checkpoint) {
    number(0, kStage, 1)(checkpoint);
    number(0, kLength, 4)(checkpoint);
    numbers(2, {problem.start[0], 0, 0, 0, problem.goal.value()[0]})(checkpoint);
    numbers(3, {0, 4})(checkpoint);
  };
  expect_refused({one_move_short}, 5);
}

TEST_F(SenselessWork, OfListedLayersIsRefused) {
  stop_search(kTower, Method::bfs);
  expect_refused(
      {numbers(kSweep, {}), numbers(kSweep, {0, 3}), number(kSweep, 0, 2), number(kSweep, 1, 1),
       number(kSweep, 1, kHuge), number(kSweep, 3, kHuge), no_files(kSweep), block(kSweep, 0, {}),
       block(kSweep, 0, {kHuge}), block(kSweep, 5, {1})},
      5);
}

TEST_F(SenselessWork, OfRanksIsRefused) {
  stop_search("puzzle = 'tiles'\nstart = [[4, 1, 3], [2, 0, 5]]", Method::dense);
  expect_refused(
      {no_files(kSweep), block(kSweep, 99, {1, 1}), block(kSweep, 0, std::vector<Word>(64, kHuge)),
       block(kSweep, 0, std::vector<Word>(4096))},
      5);
}

TEST_F(SenselessWork, OfDenseBlocksIsRefused) {
  stop_search(kTower, Method::dense);
  // A record is a key, a weight, a kind and a depth; then a link, a size, bits and places.
  expect_refused(
      {numbers(kSweep, {}), no_files(kSweep), number(kSweep, 4, kHuge), block(kSweep, 0, {0, 1}),
       block(kSweep, 0, {0, 1, 2, 0}), block(kSweep, 0, {99, 1, 0, 0, 0, 0, 1, 1, 0}),
       block(kSweep, 0, {0, 1, 0, 99, 0, 0, 1, 1, 0}),
       block(kSweep, 0, {0, 1, 0, 0, 0, 0, 9999, 1, 0}),
       block(kSweep, 0, {0, 1, 0, 0, 0, 0, 1, 1, 9999})},
      5);
}

TEST_F(SenselessWork, OfBitsThatStandForNoStateIsRefused) {
  stop_search("puzzle = 'hanoi'\npegs = 3\ndisks = 3", Method::dense);  // 27 states to a word
  expect_refused({block(kSweep, 0, {0, 1, 0, 3, 0, 0, 1, Word{1} << 27, 0})}, 7);
}

TEST_F(SenselessWork, OfRunsOnDiskIsRefused) {
  stop_search(kTower, Method::disk);
  // After three numbers, a run is its width, its size, its root's size, its files and its root.
  expect_refused(
      {numbers(kSweep, {}), numbers(kSweep, {1, 0, 0}), no_files(kSweep),
       numbers(kSweep, {1, 0, 0, 0, 1, 1, 0, 0, 7}), numbers(kSweep, {1, 0, 0, 1, 9, 1, 0, 0, 7}),
       numbers(kSweep, {1, 0, 0, 1, 1, 9, 0, 0, 7}),
       numbers(kSweep, {1, 0, 0, 1, 2, 2, 0, 0, 7, 6}),
       numbers(kSweep, {1, 0, 1, 2, 0, 0, 0, 0, 1, 1, 1, 0, 0, 7})},
      5);
}

TEST_F(SenselessWork, OfTheTreeOfARunIsRefused) {
  Packer packer;
  const auto file = std::make_shared<ScratchFile>(*folder_);
  const auto [offset, bytes] = file->append(std::as_bytes(std::span("\x07", 1)), packer);
  // An entry is a place, a count of states, whether it is a leaf, and the greatest state.
  const auto first_state = [&](std::vector<Word> entry) {
    return RunReader(1, packer).from_rank({1, 1, Slice::of(std::move(entry)), file}, 0).words[0];
  };
  const std::vector<std::vector<Word>> entries{
      {offset, bytes, 2, 1, 7}, {offset, bytes, 0, 1, 7}, {offset, bytes, kHuge, 1, 7},
      {offset, bytes, 1, 0, 7}, {offset, kHuge, 1, 1, 7}, {kHuge - 1, bytes, 1, 1, 7}};
  EXPECT_EQ(first_state({offset, bytes, 1, 1, 7}), 7);
  for (const std::vector<Word>& entry : entries) EXPECT_THROW(first_state(entry), InputError);

  Word state = 0;
  EXPECT_FALSE(delta_decode(std::vector<std::uint8_t>(20, 0x80), 1, {&state, 1}));
}

}  // namespace
}  // namespace geodesic::cli
