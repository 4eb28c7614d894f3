#include "engine/patterns/projection.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "engine/patterns/pattern.h"
#include "engine/patterns/pattern_tables.h"

namespace geodesic {
namespace {

using Distance = std::uint16_t;

// A rank has the value of each variable as a digit, the first lowest. The digits are read a few at
// a time, and each such chunk looks up a bit for every rule that it lets apply.
class Projection final : public RankGraph {
 public:
  Projection(const std::vector<std::uint32_t>& ranges, const std::vector<Rule>& rules)
      : words_(rules.size() / 64 + 1) {
    for (const std::uint32_t range : ranges) weights_.push_back(weights_.back() * range);
    for (const Rule& rule : rules) {
      Rank& step = steps_.emplace_back();
      for (const auto& [variable, from, to] : rule.changes)
        step += (Rank{to} - from) * weights_[variable];
    }
    for (std::size_t first = 0, end = 0; first < ranges.size(); first = end) {
      end = first + 1;
      while (end < ranges.size() && weights_[end + 1] / weights_[first] <= kLargestChunk) ++end;
      add_chunk(first, end, ranges, rules);
    }
  }

  Rank size() const override { return weights_.back(); }
  std::size_t most_neighbours() const override { return steps_.size() + 1; }

  // Its rules are those of the one direction in which it is searched.
  Rank* expand(std::span<const Rank> ranks, Direction /*direction*/, Rank* out) const override {
    absl::InlinedVector<const Word*, 8> rows(chunks_.size());
    for (const Rank rank : ranks) {
      auto rest = static_cast<std::uint32_t>(rank);
      for (std::size_t at = 0; at < rows.size(); rest /= chunks_[at++].size) {
        rows[at] = &chunks_[at].allowed[rest % chunks_[at].size * words_];
      }
      for (std::size_t word = 0; word < words_; ++word) {
        Word applying = ~Word{0};
        for (const Word* row : rows) applying &= row[word];
        for (; applying != 0; applying &= applying - 1) {
          *out++ = rank + steps_[64 * word + std::countr_zero(applying)];
        }
      }
    }
    return out;
  }

 private:
  static constexpr Rank kLargestChunk = 256;

  struct Chunk {
    std::uint32_t size;
    std::vector<Word> allowed;
  };

  void add_chunk(std::size_t first, std::size_t end, const std::vector<std::uint32_t>& ranges,
                 const std::vector<Rule>& rules) {
    const auto size = static_cast<std::uint32_t>(weights_[end] / weights_[first]);
    std::vector<Word> allowed(size * words_);
    for (Rank digits = 0; digits < size; ++digits) {
      const auto lets = [&](std::uint32_t variable, Word values) {
        const Rank value = digits * weights_[first] / weights_[variable] % ranges[variable];
        return variable < first || variable >= end || (values >> value & 1) != 0;
      };
      for (std::size_t number = 0; number < rules.size(); ++number) {
        bool applies = true;
        for (const auto& [variable, values] : rules[number].tests)
          applies = applies && lets(variable, values);
        for (const auto& [variable, from, to] : rules[number].changes)
          applies = applies && lets(variable, Word{1} << from);
        allowed[digits * words_ + number / 64] |= Word{applies} << number % 64;
      }
    }
    chunks_.push_back({size, std::move(allowed)});
  }

  std::size_t words_;
  std::vector<Rank> weights_{1};
  std::vector<Rank> steps_;  // what each rule adds to a rank
  std::vector<Chunk> chunks_;
};

struct VariableGroup {
  std::uint32_t first, count;
};

// The last variables get the full groups. Those are the largest disks, which have the most to gain.
std::vector<VariableGroup> choose_groups(const Layout& layout, std::size_t most_entries) {
  const std::uint32_t variables = layout.variables();
  const auto entries_with = [&](std::uint32_t size) {
    const std::uint32_t groups = (variables + size - 1) / size;
    return groups * std::pow(std::max(layout.widest_range(), 2U), size);
  };
  std::uint32_t size = 1;
  while (size < variables && entries_with(size + 1) <= most_entries) {
    ++size;
  }
  std::vector<VariableGroup> groups;
  for (std::uint32_t end = variables; end > 0; end = groups.back().first) {
    groups.push_back({end - std::min(end, size), std::min(end, size)});
  }
  return groups;
}

std::string spelling_of(const Rule& rule) {
  std::string text;
  for (const auto& [variable, allowed] : rule.tests)
    absl::StrAppend(&text, variable, "?", absl::Hex(allowed), ",");
  for (const auto& [variable, from, to] : rule.changes)
    absl::StrAppend(&text, variable, ":", from, ">", to, ",");
  return text;
}

Pattern pattern_of(const Projectable& puzzle, VariableGroup group) {
  std::map<std::string, Rule> distinct;
  for (Rule& rule : puzzle.rules_within(group.first, group.count)) {
    std::string spelling = spelling_of(rule);
    distinct.try_emplace(std::move(spelling), reversed(std::move(rule)));
  }
  Pattern pattern{.identity = "projection",
                  .entries = 1,
                  .entry = Pattern::Entry::two_bytes,
                  .abstraction = nullptr};
  std::vector<std::uint32_t> ranges;
  for (std::uint32_t variable = group.first; variable < group.first + group.count; ++variable) {
    pattern.entries *= ranges.emplace_back(puzzle.layout.range(variable));
    absl::StrAppend(&pattern.identity, " ", absl::Hex(puzzle.goal[variable]), "/", ranges.back());
  }
  for (const auto& [spelling, rule] : distinct) absl::StrAppend(&pattern.identity, " ", spelling);
  pattern.abstraction = [&puzzle, group, ranges, distinct = std::move(distinct)] {
    std::vector<Rank> goals{0};
    for (std::uint32_t at = group.count; at-- > 0;) {
      for (const Rank higher : std::exchange(goals, {})) {
        for (Word values = puzzle.goal[group.first + at]; values != 0; values &= values - 1) {
          goals.push_back(higher * ranges[at] + std::countr_zero(values));
        }
      }
    }
    std::vector<Rule> rules;
    for (const auto& [spelling, rule] : distinct) rules.push_back(rule);
    return Abstraction{std::make_shared<Projection>(ranges, rules), std::move(goals)};
  };
  return pattern;
}

class Projections final : public Heuristic {
 public:
  Projections(const Projectable& puzzle, std::size_t most_entries, Runtime& runtime)
      : layout_(puzzle.layout), groups_(choose_groups(layout_, most_entries)) {
    // Groups with the same goal are mostly alike, and a tall tower has thousands.
    std::vector<Pattern> patterns;
    absl::flat_hash_map<std::string, std::size_t> numbers;
    std::vector<std::size_t> number_of_group;
    std::vector<std::uint32_t> group_of(layout_.variables());
    for (const VariableGroup group : groups_) {
      runtime.poll();
      Pattern pattern = pattern_of(puzzle, group);
      const auto [entry, is_new] = numbers.try_emplace(pattern.identity, patterns.size());
      if (is_new) patterns.push_back(std::move(pattern));
      std::fill_n(&group_of[group.first], group.count, number_of_group.size());
      number_of_group.push_back(entry->second);
    }
    overlap_ = puzzle.most_groups_changed(group_of);
    tables_.emplace(patterns, runtime);
    for (const std::size_t number : number_of_group)
      distances_.push_back(tables_->entries<Distance>(number));
  }

  Estimate estimate(StateView state) const override {
    std::int64_t sum = 0;
    std::int64_t most = 0;
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      const auto [first, count] = groups_[index];
      Rank rank = 0;
      for (std::uint32_t variable = first + count; variable-- > first;) {
        rank = rank * layout_.range(variable) + layout_.get(state, variable);
      }
      const Distance distance = distances_[index][rank];
      if (distance == kUnreachable<Distance>) return kDeadEnd;
      sum += distance;
      most = std::max<std::int64_t>(most, distance);
    }
    // One move takes at most one from each of the groups that it changes.
    if (overlap_ > 1) sum = std::max(most, (sum + overlap_ - 1) / overlap_);
    return static_cast<Estimate>(std::min<std::int64_t>(sum, kDeadEnd / 4));  // room to add a depth
  }

 private:
  Layout layout_;
  std::vector<VariableGroup> groups_;
  std::int64_t overlap_ = 1;
  std::optional<PatternTables> tables_;
  std::vector<const Distance*> distances_;  // by group
};

}  // namespace

Projectable projectable(const Layout& layout, std::shared_ptr<const std::vector<Rule>> rules,
                        std::vector<Word> goal) {
  const auto within = [rules](std::uint32_t first, std::uint32_t count) {
    const auto keep_within = [&](const auto& all, auto& kept) {
      for (auto each : all) {
        each.variable -= first;
        if (each.variable < count) kept.push_back(each);
      }
    };
    std::vector<Rule> projected;
    for (const Rule& rule : *rules) {
      Rule part;
      keep_within(rule.changes, part.changes);
      if (part.changes.empty()) continue;
      keep_within(rule.tests, part.tests);
      projected.push_back(std::move(part));
    }
    return projected;
  };
  const auto most_changed = [rules = std::move(rules)](std::span<const std::uint32_t> group_of) {
    std::size_t most = 1;
    for (const Rule& rule : *rules) {
      std::set<std::uint32_t> groups;
      for (const Rule::Change& change : rule.changes) groups.insert(group_of[change.variable]);
      most = std::max(most, groups.size());
    }
    return most;
  };
  return {layout, std::move(goal), within, most_changed};
}

HeuristicOffer offer_projections(Projectable puzzle, std::size_t most_entries) {
  constexpr std::uint64_t kEffortPerRank = 50;
  const double entries = std::min<double>(most_entries, puzzle.layout.combinations());
  return {.name = "patterns",
          .build =
              [puzzle = std::move(puzzle), most_entries](Runtime& runtime) {
                return std::make_shared<Projections>(puzzle, most_entries, runtime);
              },
          .build_effort = kEffortPerRank * static_cast<std::uint64_t>(entries)};
}

}  // namespace geodesic
