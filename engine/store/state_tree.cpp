#include "engine/store/state_tree.h"

#include <algorithm>

#include "engine/model/errors.h"
#include "engine/store/state_hash.h"

namespace geodesic {
namespace {

// A slot holds 31 bits of hash over the state's number plus one.
constexpr int kIdBits = 32;
constexpr std::size_t kMostStates = std::size_t{1} << 31;

Word slot_of(std::uint32_t hash, StateTree::Id id) { return Word{hash >> 1} << kIdBits | (id + 1); }
StateTree::Id id_in(Word slot) { return static_cast<StateTree::Id>(slot) - 1; }
Word hash_in(Word slot) { return slot >> kIdBits << (kIdBits + 1); }

// A state's hash is the sum of these over its words, less the root's, so a difference updates it.
std::uint32_t hash_at(std::size_t index, Word word) {
  return hash_of(hash_of(word) + index) >> kIdBits;
}

}  // namespace

StateTree::StateTree(MemoryBudget& budget, StateView root)
    : words_(root.size()),
      log_(budget, 1),
      table_(budget, 0),
      records_memory_(budget),
      other_(words_) {
  records_memory_.make_room(records_);
  records_.push_back({keep(root), kWhole, 0});
  table_.insert(0, slot_of(0, 0), 0, [](Word) { return false; });
}

std::pair<StateTree::Id, bool> StateTree::insert(StateView state, Id base, StateView base_state) {
  if (size() == kMostStates) throw LimitReached(Limit::memory);
  std::uint32_t hash = records_[base].hash;
  difference_.assign(1, 0);
  for_each_differing_word(state, base_state, [&](std::size_t index) {
    hash += hash_at(index, state[index]) - hash_at(index, base_state[index]);
    ++difference_.front();
    difference_.push_back(index);
    difference_.push_back(state[index] ^ base_state[index]);
  });

  const Id id = size();
  const Word slot = slot_of(hash, id);
  const Word earlier = table_.insert(hash_in(slot), slot, 0, [&](Word held) {
    return hash_in(held) == hash_in(slot) && holds(id_in(held & ~SlotTable::kSealed), state);
  });
  if (earlier != SlotTable::kEmpty) return {id_in(earlier), false};

  records_memory_.make_room(records_);
  const bool whole = words_ <= difference_.size() + 2;
  records_.push_back({keep(whole ? state : difference_), whole ? kWhole : base, hash});
  table_.help_to_grow(0, hash_in);
  table_.free_outgrown();
  return {id, true};
}

void StateTree::read(Id id, std::span<Word> state) {
  chain_.clear();
  for (; records_[id].base != kWhole; id = records_[id].base) chain_.push_back(id);
  std::copy_n(records_[id].words, words_, state.begin());
  steps_ += chain_.size();

  // A long chain is cut by keeping a state on it whole. That state has a stretch of the chain below
  // it, which pays for its words.
  const std::size_t stretch = std::clamp<std::size_t>(words_ / 16, 4, 64);
  for (std::size_t since_whole = 1; !chain_.empty(); chain_.pop_back(), ++since_whole) {
    flip(chain_.back(), state);
    if (since_whole >= stretch && chain_.size() > stretch) {
      Record& record = records_[chain_.back()];
      record = {keep(state), kWhole, record.hash};
      since_whole = 0;
    }
  }
}

const Word* StateTree::keep(StateView words) {
  Word* kept = log_.allocate(words.size());
  std::ranges::copy(words, kept);
  return kept;
}

bool StateTree::holds(Id id, StateView state) {
  if (records_[id].base == kWhole) return same_state({records_[id].words, words_}, state);
  read(id, other_);
  return same_state(other_, state);
}

void StateTree::flip(Id id, std::span<Word> state) const {
  const Word* words = records_[id].words;
  for (Word pair = 0; pair < words[0]; ++pair) state[words[2 * pair + 1]] ^= words[2 * pair + 2];
}

}  // namespace geodesic
