#include "puzzles/families/hanoi/config.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "puzzles/input/config/value.h"

namespace geodesic {
namespace {

bool is_list(const Value* value) { return value != nullptr && value->kind() == Value::Kind::list; }

Peg read_peg(const Value& value, const PegNames& pegs) {
  return number_of(value, value.name(), pegs, "peg");
}

std::set<Hanoi::Arc> arcs_named(const std::string& shape, Peg pegs) {
  std::set<Hanoi::Arc> arcs;
  for (Peg from = 0; from < pegs; ++from) {
    for (Peg to = 0; to < pegs; ++to) {
      if (from == to) continue;
      if (shape == "all" || (shape == "cyclic" && to == (from + 1) % pegs) ||
          (shape == "linear" && (to == from + 1 || from == to + 1)) ||
          (shape == "star" && (from == 0 || to == 0))) {
        arcs.insert({from, to});
      }
    }
  }
  return arcs;
}

}  // namespace

std::uint32_t number_of(const Value& where, const std::string& name,
                        const std::vector<std::string>& names, const std::string& what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    where.fail(absl::StrCat("there is no ", what, " '", name, "'", suggestion(name, names)));
  }
  return found - names.begin();
}

PegNames read_pegs(const Value* value) {
  PegNames pegs;
  if (!is_list(value)) {
    const auto count = value == nullptr ? 3 : value->integer(Hanoi::kFewestPegs, Hanoi::kMostPegs);
    for (int peg = 0; peg < count; ++peg) pegs.emplace_back(1, static_cast<char>('A' + peg));
    return pegs;
  }
  const std::string expected = absl::StrCat(Hanoi::kFewestPegs, " to ", Hanoi::kMostPegs, " names");
  const auto& names = value->list(expected);
  if (names.size() < Hanoi::kFewestPegs || names.size() > Hanoi::kMostPegs) {
    value->fail_expecting(expected);
  }
  for (const Value& item : names) {
    std::string name = item.name();
    if (std::ranges::count(pegs, name) != 0) item.fail("two pegs are named '" + name + "'");
    pegs.push_back(std::move(name));
  }
  return pegs;
}

Peg peg_of_key(const Value& entry, const PegNames& pegs) {
  return number_of(entry, entry.key_as_name(), pegs, "peg");
}

std::set<Hanoi::Arc> read_arcs(const Value* value, const PegNames& pegs) {
  if (value == nullptr) return arcs_named("all", pegs.size());
  if (value->kind() == Value::Kind::text) {
    return arcs_named(value->keyword({"all", "cyclic", "linear", "star"}), pegs.size());
  }
  const std::string expected = R"(pairs of pegs, as in [["A", "B"], ["B", "C"]])";
  std::set<Hanoi::Arc> arcs;
  for (const Value& item : value->list("the name of a shape or " + expected)) {
    const auto& ends = item.list(expected);
    if (ends.size() != 2) item.fail_expecting(expected);
    const Hanoi::Arc arc{read_peg(ends[0], pegs), read_peg(ends[1], pegs)};
    if (arc.from == arc.to) {
      item.fail("the arc from peg '" + pegs[arc.from] + "' to itself is a self-loop");
    }
    arcs.insert(arc);
  }
  return arcs;
}

std::vector<Peg> read_position(const Value* value, Peg by_default, std::size_t disks,
                               const PegNames& pegs) {
  std::vector<Peg> position;
  if (!is_list(value)) {
    position.assign(disks, value == nullptr ? by_default : read_peg(*value, pegs));
    return position;
  }
  const std::string expected = absl::StrCat("one peg, or a peg for each of the ", disks, " disks");
  for (const Value& item : value->list(expected)) position.push_back(read_peg(item, pegs));
  if (position.size() != disks) value->fail_expecting(expected);
  return position;
}

bool is_list_of_stacks(const Value* position) {
  return is_list(position) && !position->list("").empty() && is_list(position->list("").data());
}

std::size_t read_plain_sizes(const Value& config) {
  if (config.find("disks") == nullptr) {
    for (const Value* position : {config.find("start"), config.find("goal")}) {
      if (!is_list(position)) continue;
      const std::string expected =
          absl::StrCat("the pegs of 1 to ", Hanoi::kMostPlainSizes, " disks");
      std::size_t disks = 0;
      for (const Value& item : position->list(expected))
        disks += is_list_of_stacks(position) ? item.list("a stack for each peg").size() : 1;
      if (disks < 1 || disks > Hanoi::kMostPlainSizes) position->fail_expecting(expected);
      return disks;
    }
  }
  return config.require("disks").integer(1, Hanoi::kMostPlainSizes);
}

}  // namespace geodesic
