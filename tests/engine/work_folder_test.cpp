#include "engine/work/work_folder.h"

#include <gmock/gmock.h>
#include <boost/crc.hpp>

#include <barrier>
#include <cstring>
#include <thread>

#include "engine/model/errors.h"
#include "engine/work/pace.h"
#include "engine/work/saved_list.h"
#include "tests/engine/work_test.h"

namespace geodesic {
namespace {

using testing::HasSubstr;
using Numbers = std::vector<std::uint64_t>;

WorkFilePointer file_of(const Numbers& numbers, WorkFolder& folder) {
  const auto writer = folder.new_file();
  writer->add(0, std::as_bytes(std::span(numbers)));
  return writer->finish();
}

void commit_number(std::uint64_t number, WorkFolder& folder) {
  folder.commit({{"test", {number}, {file_of({number, number}, folder)}}});
}

// Zero if there is no checkpoint.
std::uint64_t resumed_number(WorkFolder& folder) {
  const Checkpoint checkpoint = folder.resume();
  if (checkpoint.empty()) return 0;
  const WorkFile& file = *checkpoint.at(0).files.at(0);
  Numbers numbers;
  file.read(file.blocks()[0], numbers);
  EXPECT_EQ(numbers, Numbers(2, checkpoint[0].numbers.at(0)));
  return numbers.at(0);
}

// A work file with one word changed, and the checksums of its index and its header mended.
std::string with_word(std::string file, std::size_t at, std::uint64_t word) {
  const auto mend = [&](std::size_t place, const std::string& part) {
    boost::crc_32_type crc;
    crc.process_bytes(part.data(), part.size());
    const std::uint64_t checksum = crc.checksum();
    std::memcpy(&file.at(place), &checksum, sizeof checksum);
  };
  std::uint64_t index = 0;
  std::memcpy(&index, &file.at(24), sizeof index);
  std::memcpy(&file.at(at), &word, sizeof word);
  mend(40, file.substr(index));
  mend(48, file.substr(0, 48));
  return file;
}

class Folder : public WorkTest {
 protected:
  void commit(std::uint64_t number) const {
    WorkFolder folder(place(), "puzzle");
    commit_number(number, folder);
  }

  std::pair<std::string, std::string> file_ending_in(const std::string& end) const {
    const Contents all = contents();
    return *std::ranges::find_if(all, [&](const auto& file) { return file.first.ends_with(end); });
  }

  // Why the folder cannot be opened. Trying must change nothing.
  std::string refusal(const std::string& identity = "puzzle") const {
    const Contents before = contents();
    try {
      const WorkFolder folder(place(), identity);
    } catch (const InputError& error) {
      EXPECT_EQ(contents(), before);
      return error.what();
    }
    return "none";
  }
};

TEST_F(Folder, ThreadsWriteAndReadTheBlocksOfOneFile) {
  WorkFolder folder(place() / "is" / "made/", "puzzle");
  const auto on_threads = [](const std::function<void(std::uint64_t)>& work) {
    std::vector<std::jthread> threads;
    for (std::uint64_t first = 0; first < 4; ++first) {
      threads.emplace_back([&, first] {
        for (std::uint64_t key = first; key < 200; key += 4) work(key);
      });
    }
  };
  const auto writer = folder.new_file();
  on_threads([&](std::uint64_t key) {
    const Numbers numbers(10 * key, key);
    writer->add(key, std::as_bytes(std::span(numbers)));
  });
  WorkFilePointer file = writer->finish();
  on_threads([&](std::uint64_t key) {
    ASSERT_EQ(file->blocks_with(key).size(), 1);
    Numbers numbers;
    file->read(file->blocks_with(key)[0], numbers);
    EXPECT_EQ(numbers, Numbers(10 * key, key));
  });
  const std::filesystem::path path = file->path();
  EXPECT_TRUE(std::filesystem::exists(path));
  file.reset();
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(Folder, ClearsAwayItsOwnFilesAndNoOthers) {
  const Contents foreign{{"notes.txt", "a"},
                         {"000001.checkpoint", "b"},
                         {"0123456789abcdef-000002.blocks", "c"},
                         {"geodesic.lock", "d"}};
  for (const auto& [name, bytes] : foreign) put(name, bytes);
  commit(1);
  const std::size_t files = contents().size();
  Contents left_by_a_crash;
  {
    WorkFolder folder(place(), "puzzle");
    commit_number(2, folder);
    const WorkFilePointer unnamed = file_of({7}, folder);
    const auto unfinished = folder.new_file();
    left_by_a_crash = contents();
  }
  for (const auto& [name, bytes] : left_by_a_crash) put(name, bytes);
  ASSERT_EQ(contents().size(), files + 2);

  WorkFolder folder(place(), "puzzle");
  EXPECT_EQ(resumed_number(folder), 2);
  EXPECT_EQ(contents().size(), files);
  EXPECT_THAT(contents(), testing::IsSupersetOf(foreign));
}

TEST_F(Folder, RefusesAnotherPuzzleAndASecondRun) {
  commit(1);
  EXPECT_THAT(refusal("other"), HasSubstr("another puzzle"));
  const WorkFolder first(place(), "puzzle");
  EXPECT_THAT(refusal(), HasSubstr("in use by another run"));
}

TEST_F(Folder, NoticesEveryChangedByteAndEveryCut) {
  commit(1);
  for (const auto& [name, bytes] : contents()) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      std::string changed = bytes;
      changed[at] ^= 1 << at % 8;
      put(name, changed);
      ASSERT_THAT(refusal(), HasSubstr(name + " is damaged"));
      put(name, bytes.substr(0, at));
      ASSERT_THAT(refusal(), HasSubstr(name + " is cut short"));
    }
    if (name.ends_with(".blocks")) {
      std::filesystem::remove(place() / name);
      EXPECT_THAT(refusal(), HasSubstr(name + " is missing"));
    }
    put(name, bytes);
  }
  EXPECT_EQ(refusal(), "none");
}

TEST_F(Folder, RefusesASoundFileOfAnotherRun) {
  commit(1);
  const auto [name, bytes] = file_ending_in(".blocks");
  std::filesystem::remove_all(place());
  commit(2);
  put(name, bytes);
  EXPECT_THAT(refusal(), HasSubstr(name + " is from another run"));
}

TEST_F(Folder, RanksMakeTheirCommonParentAtOnce) {
  constexpr int kRanks = 4;
  std::barrier together(kRanks);
  std::vector<std::jthread> ranks(kRanks);
  for (int rank = 0; rank < kRanks; ++rank) {
    ranks[rank] = std::jthread([&, rank] {
      for (int job = 0; job < 30; ++job) {
        const std::filesystem::path parent = place() / std::to_string(job);
        together.arrive_and_wait();
        EXPECT_NO_THROW(WorkFolder(parent / std::to_string(rank), "puzzle"));
      }
    });
  }
}

TEST_F(Folder, RefusesANewerFormat) {
  commit(1);
  put("geodesic.label", with_word(contents().at("geodesic.label"), 8, kWorkFormat + 1));
  EXPECT_THAT(refusal(), HasSubstr("a newer version"));
}

TEST_F(Folder, RefusesSizesThatNoFileHas) {
  commit(1);
  const auto [name, bytes] = file_ending_in(".checkpoint");
  const std::size_t last_entry = bytes.size() - sizeof(WorkFile::Block);
  for (const std::size_t at :
       {std::size_t{24}, std::size_t{32}, last_entry + 8, last_entry + 16, last_entry + 24}) {
    put(name, with_word(bytes, at, std::uint64_t{1} << 63 | 3));
    EXPECT_THAT(refusal(), HasSubstr(name + " is ")) << at;
  }
}

TEST_F(Folder, RefusesAFileUnderTheNameOfACheckpoint) {
  commit(1);
  put(file_ending_in(".checkpoint").first, file_ending_in(".blocks").second);
  EXPECT_THAT(refusal(), HasSubstr("makes no sense"));
}

TEST_F(Folder, AFailedCommitLeavesTheOldCheckpointOrTheNew) {
  bool has_failed = true;
  for (std::uint64_t calls = 0; has_failed; ++calls) {
    commit(1);
    fill_disk_after(calls);
    try {
      commit(2);
      has_failed = false;
      EXPECT_GT(calls, 8);
    } catch (const std::system_error& error) {
      EXPECT_THAT(error.what(), HasSubstr("No space left"));
    }
    make_room();
    WorkFolder folder(place(), "puzzle");
    EXPECT_THAT(resumed_number(folder), testing::AnyOf(has_failed ? 1 : 2, 2));
    EXPECT_EQ(contents().size(), 4);
  }
}

TEST_F(Folder, AProcessThatIsOneAheadGoesBack) {
  const auto peer_at = [](std::uint64_t number) {
    return [number, is_first = true](std::uint64_t mine) mutable {
      return std::exchange(is_first, false) ? std::min(mine, number) : mine;
    };
  };
  commit(1);
  commit(2);
  {
    WorkFolder folder(place(), "puzzle", [](std::uint64_t) -> std::uint64_t {
      throw std::runtime_error("the other has died");
    });
    EXPECT_THROW(commit_number(3, folder), std::runtime_error);
  }
  EXPECT_THROW(WorkFolder(place(), "puzzle", peer_at(0)).resume(), InputError);
  WorkFolder folder(place(), "puzzle", peer_at(2));
  EXPECT_EQ(resumed_number(folder), 2);
  EXPECT_EQ(contents().size(), 4);
}

TEST_F(Folder, AGrowingListIsWrittenOnce) {
  WorkFolder folder(place(), "puzzle");
  MemoryBudget budget(1 << 30);
  Reservation memory(budget);
  SavedList list;
  Numbers numbers;
  Snapshot before;
  for (const std::size_t size : {0, 5, 32'768, 40'000, 100'000}) {
    while (numbers.size() < size) numbers.push_back(numbers.size() * numbers.size());
    const Snapshot snapshot = list.save(numbers, folder);
    EXPECT_THAT(snapshot.files, testing::IsSupersetOf(before.files));
    list = {};
    EXPECT_EQ(list.restore(snapshot, memory), numbers);
    before = snapshot;
  }
}

TEST(Pace, CheckpointsCostASmallShareOfARunAndStillCome) {
  for (const double growth : {1.0, 1.1, 3.0}) {
    Pace pace;
    double now = 0;
    double spent = 0;
    double last = 0;
    for (double step = 0.01; now < 60; step *= growth) {
      const auto bytes = static_cast<std::uint64_t>(step * 5e7);
      if (pace.is_due(now, step, bytes)) {
        const double cost = 0.005 + bytes * 4e-9;
        pace.note_checkpoint(now, now + cost, bytes);
        spent += cost;
        last = now += cost;
      }
      now += step;
    }
    EXPECT_LT(spent, 0.1 * now) << growth;
    EXPECT_TRUE(growth > 2 || last > 40) << growth;
  }
  EXPECT_TRUE(Pace().is_due(500, 200, std::uint64_t{1} << 40));
}

}  // namespace
}  // namespace geodesic
