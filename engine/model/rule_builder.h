#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "engine/model/rule.h"

namespace geodesic {

// Makes rules of moves that may overlap, change nothing, or meet forbidden states. No two of the
// rules lead from one state to the same other.
class RuleBuilder {
 public:
  using Tests = std::vector<Rule::Test>;  // by rising variable

  struct TooMany {};  // is thrown past `most_steps`, about one for each test that is looked at

  RuleBuilder(const Layout& layout, std::vector<Tests> forbidden, std::int64_t most_steps);

  // The states that pass `tests` but none of `unless` can make these changes, which are by rising
  // variable too.
  void add(const Tests& tests, std::span<const Tests> unless,
           std::span<const Rule::Change> changes);

  std::vector<Rule> take() { return std::move(rules_); }

 private:
  void subtract(std::vector<Tests>& boxes, const Tests& other);
  void subtract(std::vector<Tests>& boxes, const Tests& other, const Rule& move, bool is_after);

  std::vector<Word> any_;  // all the values of each variable
  std::vector<Tests> forbidden_;
  std::int64_t steps_left_;
  std::vector<Rule> rules_;
  std::map<std::vector<std::uint32_t>, std::vector<std::size_t>> by_effect_;
};

}  // namespace geodesic
