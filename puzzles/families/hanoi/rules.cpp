#include "puzzles/families/hanoi/problem.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "puzzles/families/hanoi/cases.h"

// A move is legal if its disk is on top and fits, both where it is before and where it is after.
// Testing both ends makes the reversed rules give exactly the predecessors. Each end is a
// question about one peg, and its answer is a list of cases (see cases.h).

namespace geodesic {
namespace {

using Pile = Arrangements::Pile;

constexpr double kMostTowerRules = 400'000;

Word lowest_bits(std::size_t count) { return count == 64 ? ~Word{0} : (Word{1} << count) - 1; }

class RuleMaker {
 public:
  explicit RuleMaker(std::shared_ptr<const HanoiDomain> domain)
      : domain_(std::move(domain)),
        hanoi_(domain_->hanoi()),
        arrangements_(domain_->arrangements()),
        pegs_(hanoi_.pegs.size()),
        piles_(pegs_),
        pile_numbers_(arrangements_.count()) {}

  bool by_arrangement() const { return arrangements_.count() <= Rule::kLargestRange; }

  // False if the rules would be too large.
  bool prepare() {
    if (!number_piles()) return false;
    list_steps();
    std::size_t effort = 0;
    for (std::uint32_t size = 0; size < hanoi_.sizes; ++size) {
      for (Peg peg = 0; peg < pegs_; ++peg) {
        auto& by_pile = cases_.emplace_back();
        for (const Pile& pile : piles_[peg]) {
          by_pile.push_back(find_cases(*domain_, piles_[peg], peg, size, pile, effort));
        }
      }
    }
    double rules = 0;
    for (std::uint32_t size = 0; size < hanoi_.sizes; ++size) {
      for (const Step& step : steps_) {
        rules += 1.0 * cases(size, step.before, step.from).size() *
                 cases(size, step.after, step.to).size();
      }
    }
    return effort <= kMostCaseEffort && rules <= kMostTowerRules &&
           rules * hanoi_.sizes * (by_arrangement() ? 1 : 2) <= Factoring::kMostTests;
  }

  std::vector<Rule> rules() const {
    std::vector<Rule> rules;
    for (std::uint32_t size = 0; size < hanoi_.sizes; ++size) {
      for (const Step& step : steps_) {
        for (const PegCase& source : cases(size, step.before, step.from)) {
          for (const PegCase& target : cases(size, step.after, step.to)) {
            Rule rule = by_arrangement() ? over_arrangements(size, step, source, target)
                                         : over_piles(size, step, source, target);
            if (std::ranges::count(rule.tests, Word{0}, &Rule::Test::allowed) != 0) continue;
            rules.push_back(std::move(rule));
          }
        }
      }
    }
    return rules;
  }

  std::vector<std::uint32_t> pile_ranges() const {
    std::vector<std::uint32_t> ranges(hanoi_.sizes * pegs_);
    for (std::size_t at = 0; at < ranges.size(); ++at) ranges[at] = piles_[at % pegs_].size();
    return ranges;
  }

  Valuation encode(StateView state) const {
    Valuation values;
    for (const std::uint32_t number : domain_->layout().unpack(state)) {
      values.insert(values.end(), pile_numbers_[number].begin(), pile_numbers_[number].end());
    }
    return values;
  }

  State decode(const Valuation& values) const {
    Valuation numbers;
    Arrangements::Piles piles(pegs_);
    for (std::uint32_t size = 0; size < hanoi_.sizes; ++size) {
      for (Peg peg = 0; peg < pegs_; ++peg) piles[peg] = piles_[peg][values[variable(size, peg)]];
      numbers.push_back(arrangements_.number_of(piles));
    }
    return domain_->layout().pack(numbers);
  }

 private:
  // A move, as the disks of its own size see it.
  struct Step {
    Peg from, to;
    std::uint32_t before, after;  // arrangements
  };

  std::uint32_t variable(std::uint32_t size, Peg peg) const { return size * pegs_ + peg; }

  const std::vector<PegCase>& cases(std::uint32_t size, std::uint32_t arrangement, Peg peg) const {
    return cases_[variable(size, peg)][pile_numbers_[arrangement][peg]];
  }

  bool number_piles() {
    for (std::uint32_t number = 0; number < arrangements_.count(); ++number) {
      for (Peg peg = 0; peg < pegs_; ++peg) {
        const Pile& pile = arrangements_.piles(number)[peg];
        const std::size_t index = std::ranges::find(piles_[peg], pile) - piles_[peg].begin();
        if (index == Rule::kLargestRange) return false;
        if (index == piles_[peg].size()) piles_[peg].push_back(pile);
        pile_numbers_[number].push_back(index);
      }
    }
    return true;
  }

  // Over piles, steps that differ only on other pegs are one.
  void list_steps() {
    for (const auto& [from, to] : hanoi_.arcs) {
      std::set<std::array<std::uint32_t, 3>> seen;
      for (std::uint32_t before = 0; before < arrangements_.count(); ++before) {
        const Arrangements::Summary& top = arrangements_.summaries(before)[from];
        if (top.height == 0) continue;
        const std::uint32_t face = (top.face + 1) % hanoi_.faces.size();
        const Valuation& piles = pile_numbers_[before];
        for (std::uint32_t lift = 0; lift <= arrangements_.most_lift(); ++lift) {
          const std::uint32_t after = arrangements_.landed(top.rest, to, face, lift);
          if (after == Arrangements::kNone) continue;
          if (by_arrangement() || seen.insert({piles[from], piles[to], lift}).second) {
            steps_.push_back({from, to, before, after});
          }
        }
      }
    }
  }

  Rule over_arrangements(std::uint32_t size, const Step& step, const PegCase& source,
                         const PegCase& target) const {
    Rule rule{{}, {{size, step.before, step.after}}};
    for (std::uint32_t other = 0; other < hanoi_.sizes; ++other) {
      if (other == size) continue;
      Word allowed = 0;
      for (std::uint32_t number = 0; number < arrangements_.count(); ++number) {
        const Valuation& piles = pile_numbers_[number];
        allowed |= (source[other] >> piles[step.from] & target[other] >> piles[step.to] & 1)
                   << number;
      }
      if (allowed != lowest_bits(arrangements_.count())) rule.tests.push_back({other, allowed});
    }
    return rule;
  }

  Rule over_piles(std::uint32_t size, const Step& step, const PegCase& source,
                  const PegCase& target) const {
    Rule rule;
    for (const auto& [peg, allowed] :
         {std::pair(step.from, &source), std::pair(step.to, &target)}) {
      rule.changes.push_back(
          {variable(size, peg), pile_numbers_[step.before][peg], pile_numbers_[step.after][peg]});
      for (std::uint32_t other = 0; other < hanoi_.sizes; ++other) {
        if (other == size || (*allowed)[other] == lowest_bits(piles_[peg].size())) continue;
        rule.tests.push_back({variable(other, peg), (*allowed)[other]});
      }
    }
    return rule;
  }

  std::shared_ptr<const HanoiDomain> domain_;
  const Hanoi& hanoi_;
  const Arrangements& arrangements_;
  Peg pegs_;
  std::vector<std::vector<Pile>> piles_;  // by peg: all that it can hold
  std::vector<Valuation> pile_numbers_;   // by arrangement and peg
  std::vector<Step> steps_;
  std::vector<std::vector<std::vector<PegCase>>> cases_;  // by size and peg, then by pile
};

}  // namespace

void add_rules(Problem& problem, const std::shared_ptr<const HanoiDomain>& domain) {
  const auto maker = std::make_shared<RuleMaker>(domain);
  if (!maker->prepare()) return;
  if (maker->by_arrangement()) {
    problem.rules = [maker] { return maker->rules(); };
    return;
  }
  problem.factoring = [maker](Runtime&) {
    return Factoring{maker->pile_ranges(), maker->rules(),
                     [maker](StateView state) { return maker->encode(state); },
                     [maker](const Valuation& values) { return maker->decode(values); }};
  };
}

}  // namespace geodesic
