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
      : bits_(layout.width(0)), words_(layout.words()), reads_(words_) {
    find_nodes(elements);
    std::uint32_t fields = 1;
    while ((fields + 1) * bits_ <= 8 && tables_[fields].size() << bits_ <= kMostEntries) {
      add_table(++fields);
    }
    for (std::size_t end = layout.variables(); end > 0;) {
      const std::uint32_t count = std::min(fields, layout.shift(end - 1) / bits_ + 1);
      end -= count;
      reads_[layout.word(end)].push_back(
          {tables_[count].data(), layout.shift(end), 1U << count * bits_});
    }
  }

  void canonicalize(std::span<Word> states) const override {
    for (std::size_t first = 0; first < states.size(); first += kGroup * words_) {
      const auto group = states.subspan(first, std::min(kGroup * words_, states.size() - first));
      narrow(group, [&](std::size_t at, Word change) { group[at] ^= change; });
    }
  }

  std::uint64_t total_size(StateBatch states) const override {
    std::uint64_t total = 0;
    for (std::size_t first = 0; first < states.size(); first += kGroup * words_) {
      const auto group = states.subspan(first, std::min(kGroup * words_, states.size() - first));
      const Nodes nodes = narrow(group, [](std::size_t, Word) {});
      for (std::size_t index = 0; index < group.size() / words_; ++index) {
        total += orbit_sizes_[nodes[index]];
      }
    }
    return total;
  }

 private:
  static constexpr std::size_t kMostEntries = 1 << 16;  // so that a table stays in the cache
  static constexpr std::size_t kGroup = 256;

  using Node = std::uint32_t;  // node 0 holds every element
  using Nodes = std::array<Node, kGroup>;

  struct Entry {
    std::uint32_t change : 8;  // the bits read, exclusive-or those written
    Node next : 24;
  };

  struct Read {
    const Entry* table;  // a row for each node
    std::uint32_t shift, row_length;
  };

  // Calls write(at, change) for the words of the states, and returns the node where each ends.
  template <class Write>
  Nodes narrow(StateBatch states, Write write) const {
    Nodes nodes{};
    const std::size_t count = states.size() / words_;
    for (std::size_t word = words_; word-- > 0;) {
      const std::span<const Read> reads = reads_[word];
      // Neighbours in a batch differ in few variables, so often only the last read is new.
      const Read last = reads.back();
      Word known_upper = 0;
      Word upper_change = 0;
      Node known_node = -1;
      const Entry* last_row = nullptr;
      for (std::size_t index = 0, at = word; index < count; ++index, at += words_) {
        const Word bits = states[at];
        const Word upper = bits & -Word{last.row_length};
        if (upper != known_upper || nodes[index] != known_node) {
          known_upper = upper;
          Node node = known_node = nodes[index];
          upper_change = 0;
          for (const auto& [table, shift, row_length] : reads.first(reads.size() - 1)) {
            const Entry entry = table[node * row_length + (bits >> shift & (row_length - 1))];
            upper_change |= Word{entry.change} << shift;
            node = entry.next;
          }
          last_row = last.table + std::size_t{node} * last.row_length;
        }
        const Entry entry = last_row[bits - upper];
        nodes[index] = entry.next;
        write(at, upper_change | entry.change);
      }
    }
    return nodes;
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
  std::vector<std::uint32_t> orbit_sizes_;    // by the node at the end
};

}  // namespace

std::shared_ptr<const Orbits> orbits_by_narrowing(const Layout& layout, Elements elements) {
  return std::make_shared<Narrowing>(layout, elements);
}

}  // namespace geodesic
