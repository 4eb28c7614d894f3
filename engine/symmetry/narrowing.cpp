#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <vector>

#include "engine/symmetry/orbits.h"

namespace geodesic {
namespace {

// Read from its top variable down, a state narrows the elements that can give its least image. The
// sets of elements that can be left are few, so they are the nodes of an automaton, which reads up
// to a byte of the state and writes that part of the least image in one look-up.
class Narrowing final : public Orbits {
 public:
  Narrowing(const Layout& layout, Elements elements)
      : bits_(layout.width(0)), words_(layout.words()), reads_(words_), ones_(words_) {
    find_nodes(elements);
    std::uint32_t fields = 1;
    while ((fields + 1) * bits_ <= 8 && tables_[fields].size() << bits_ <= kMostEntries) {
      add_table(++fields);
    }
    for (std::size_t variable = 0; variable < layout.variables(); ++variable) {
      layout.set(ones_, variable, 1);
    }
    for (std::size_t end = layout.variables(); end > 0;) {
      const std::uint32_t count = std::min(fields, layout.shift(end - 1) / bits_ + 1);
      end -= count;
      reads_[layout.word(end)].push_back(
          {tables_[count].data(), layout.shift(end), 1U << count * bits_});
    }
  }

  void canonicalize(std::span<Word> states) const override {
    for_each_unsettled(states, [&](std::size_t at) {
      return narrow(&states[at],
                    [&](std::size_t word, Word change) { states[at + word] ^= change; });
    });
  }

  std::uint64_t total_size(StateBatch states) const override {
    const std::uint32_t order = orbit_sizes_[identity_];
    std::uint64_t total = states.size() / words_ * order;
    for_each_unsettled(states, [&](std::size_t at) {
      const End end = narrow(&states[at], [](std::size_t, Word) {});
      total -= order - orbit_sizes_[end.node];
      return end;
    });
    return total;
  }

 private:
  static constexpr std::size_t kMostEntries = 1 << 16;  // so that a table stays in the cache

  using Node = std::uint32_t;  // node 0 holds every element

  struct Entry {
    std::uint32_t change : 8;  // the bits read, exclusive-or those written
    Node next : 24;
  };

  struct Read {
    const Entry* table;  // a row for each node
    std::uint32_t shift, row_length;
  };

  // Where reading stopped: at the bottom of the state, or as soon as only the identity was left.
  struct End {
    Node node;
    std::size_t word;
    std::uint32_t shift;
  };

  // A state whose top leaves only the identity is the least of a full orbit, and so is any other
  // with that top. Neighbours in a batch mostly share it, so few are passed to `read`.
  template <class ReadState>
  void for_each_unsettled(StateBatch states, ReadState read) const {
    const std::size_t words = words_;
    for (std::size_t at = 0; at < states.size();) {
      const End end = read(at);
      const StateView top = states.subspan(at + end.word, words - end.word);
      at += words;
      if (end.node != identity_) continue;
      while (at < states.size() && (states[at + end.word] ^ top[0]) >> end.shift == 0 &&
             (top.size() == 1 ||
              same_state(top.subspan(1), states.subspan(at + end.word + 1, top.size() - 1)))) {
        at += words;
      }
    }
  }

  // Calls write(word, change) for the words that it reads.
  template <class Write>
  End narrow(const Word* state, Write write) const {
    Node node = 0;
    for (std::size_t word = words_; word-- > 0;) {
      const Word bits = state[word];
      if (word > 0 && changes_nothing(bits, word, node)) continue;
      for (const auto& [table, shift, row_length] : reads_[word]) {
        const Entry entry = table[node * row_length + (bits >> shift & (row_length - 1))];
        write(word, Word{entry.change} << shift);
        node = entry.next;
        if (node == identity_) return {node, word, shift};
      }
    }
    return {node, 0, 0};
  }

  // A quick test for a word that repeats one value, as the top of a wide state often does.
  bool changes_nothing(Word bits, std::size_t word, Node node) const {
    const Word value = bits & ((Word{1} << bits_) - 1);
    const Entry entry = tables_[1][node << bits_ | value];
    return bits == value * ones_[word] && entry.change == 0 && entry.next == node;
  }

  // Also fills the table that reads one variable.
  void find_nodes(Elements elements) {
    using Set = std::vector<std::uint32_t>;
    Set all(elements.size());
    std::iota(all.begin(), all.end(), 0);
    std::map<Set, Node> node_of = {{all, 0}};
    std::vector<const Set*> sets = {&node_of.begin()->first};
    for (Node node = 0; node < sets.size(); ++node) {
      orbit_sizes_.push_back(elements.size() / sets[node]->size());
      if (*sets[node] == Set{0}) identity_ = node;
      tables_[1].resize((node + 1) << bits_);
      for (std::uint32_t value = 0; value < elements.front().values.size(); ++value) {
        const auto image = [&](std::uint32_t element) { return elements[element].values[value]; };
        const std::uint32_t least = image(std::ranges::min(*sets[node], {}, image));
        Set left = *sets[node];
        std::erase_if(left, [&](std::uint32_t element) { return image(element) != least; });
        const auto [place, is_new] = node_of.try_emplace(std::move(left), sets.size());
        if (is_new) sets.push_back(&place->first);
        tables_[1][node << bits_ | value] = {value ^ least, place->second};
      }
    }
  }

  void add_table(std::uint32_t fields) {
    for (const Entry upper : tables_[fields - 1]) {
      for (std::uint32_t value = 0; value < 1U << bits_; ++value) {
        const Entry lower = tables_[1][Node{upper.next} << bits_ | value];
        tables_[fields].push_back(
            {std::uint32_t{upper.change} << bits_ | lower.change, lower.next});
      }
    }
  }

  std::uint32_t bits_;
  std::size_t words_;
  std::array<std::vector<Entry>, 9> tables_;  // by the number of variables read
  std::vector<std::vector<Read>> reads_;      // for each word, from the top down
  State ones_;                                // every variable is 1
  Node identity_ = 0;                         // holds the identity alone
  std::vector<std::uint32_t> orbit_sizes_;    // by the node at the end
};

}  // namespace

std::shared_ptr<const Orbits> orbits_by_narrowing(const Layout& layout, Elements elements) {
  return std::make_shared<Narrowing>(layout, elements);
}

}  // namespace geodesic
