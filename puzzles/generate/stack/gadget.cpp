#include "puzzles/generate/stack/gadget.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <bit>
#include <span>
#include <stdexcept>
#include <utility>

namespace geodesic {
namespace {

using Set = Gadget::Set;

struct GadgetRow {
  Tokens::Movement rule;  // a gadget for jumping serves sliding too
  Vertex vertices;
  Growth growth;
  std::string_view text;
};

constexpr GadgetRow kGadgetRows[] = {
#include "puzzles/generate/stack/gadgets.inc"
};

constexpr std::string_view kLetters = "STabcdefghijklmnopqrstuv";
static_assert(kLetters.size() == Gadget::kMostVertices + 2);

std::string letters_of(Set set) {
  std::string letters;
  for (; set != 0; set &= set - 1) letters += kLetters[std::countr_zero(set)];
  return letters;
}

Set set_of(std::string_view letters) {
  Set set = 0;
  for (const char letter : letters) set |= Set{1} << kLetters.find(letter);
  return set;
}

// Under condition 2 every jump is a slide, so these are the moves of both rules.
template <class Visit>
void for_each_slide(const Gadget& gadget, Set state, Visit visit) {
  Set once = 0;
  Set twice = 0;
  for (Set rest = state; rest != 0; rest &= rest - 1) {
    const Set beside = gadget.neighbours[std::countr_zero(rest)];
    twice |= once & beside;
    once |= beside;
  }
  for (Set targets = once & ~twice; targets != 0; targets &= targets - 1) {
    const Set from = gadget.neighbours[std::countr_zero(targets)] & state;
    visit(state ^ from ^ (targets & -targets));
  }
}

// When the base takes one move.
std::uint32_t fewest_moves(const Gadget& gadget) {
  absl::flat_hash_set<Set> seen = {gadget.start};
  std::uint32_t moves = 0;
  for (std::vector<Set> layer = {gadget.start}; !seen.contains(gadget.goal); ++moves) {
    for (const Set state : std::exchange(layer, {})) {
      for_each_slide(gadget, state, [&](Set next) {
        if (seen.insert(next).second) layer.push_back(next);
      });
    }
  }
  return moves;
}

}  // namespace

Set Gadget::rim(Set state) const {
  Set beside = 0;
  for (; state != 0; state &= state - 1) beside |= neighbours[std::countr_zero(state)];
  return beside;
}

std::uint32_t Gadget::tokens() const { return std::popcount(start & ~kStandIn); }

bool Gadget::connected() const {
  Set reached = kStandIn | (is_base() ? Set{4} : 0);
  for (Vertex round = 0; round < vertices; ++round) reached |= rim(reached);
  return reached == all();
}

void Gadget::set_edge(Vertex a, Vertex b, bool joined) {
  neighbours[a] = (neighbours[a] & ~(Set{1} << b)) | Set{joined} << b;
  neighbours[b] = (neighbours[b] & ~(Set{1} << a)) | Set{joined} << a;
}

std::string gadget_text(const Gadget& gadget) {
  std::string text = absl::StrCat(letters_of(gadget.start), " ", letters_of(gadget.goal));
  for (Vertex vertex = 0; vertex < gadget.vertices + 2; ++vertex) {
    const Set later = gadget.neighbours[vertex] >> vertex << vertex;
    if (later != 0)
      absl::StrAppend(&text, " ", letters_of(Set{1} << vertex), ":", letters_of(later));
  }
  return text;
}

Gadget parse_gadget(std::string_view text) {
  const std::vector<std::string> words = absl::StrSplit(std::string(text), ' ');
  Gadget gadget{.start = set_of(words[0]), .goal = set_of(words[1])};
  Set named = gadget.start;
  for (const std::string& word : std::span(words).subspan(2)) {
    for (const char letter : word.substr(2)) {
      gadget.set_edge(kLetters.find(word[0]), kLetters.find(letter), true);
    }
    named |= set_of(word.substr(2));
  }
  gadget.vertices = std::bit_width(named) - 2;
  return gadget;
}

// Dijkstra's search. With two costs, a queue for each stays in order.
bool GadgetWalk::walk(const Gadget& gadget, Tokens::Movement rule) {
  for (const Stop& stop : stops_) seen_[stop.state] = false;
  stops_.clear();
  if ((gadget.start & gadget.rim(gadget.start)) != 0) return false;
  if (seen_.size() <= gadget.all()) seen_.resize(gadget.all() + 1);
  auto& [own, base] = queues_;
  own.assign(1, {.state = gadget.start, .growth = {}});
  base.clear();

  for (std::size_t next_own = 0, next_base = 0; next_own < own.size() || next_base < base.size();) {
    const bool takes_own = next_base == base.size() ||
                           (next_own < own.size() && own[next_own].growth < base[next_base].growth);
    const Stop stop = takes_own ? own[next_own++] : base[next_base++];
    if (seen_[stop.state]) continue;
    if (rule == Tokens::Movement::jump && (stop.state | gadget.rim(stop.state)) != gadget.all()) {
      return false;
    }
    const std::uint32_t index = stops_.size();
    seen_[stop.state] = true;
    stops_.push_back(stop);

    bool escapes = false;
    for_each_slide(gadget, stop.state, [&](Set next) {
      escapes |= (next & Gadget::kStandIn) == 0;
      if (seen_[next]) return;
      const auto [times, plus] = stop.growth;
      if ((next ^ stop.state) == Gadget::kStandIn) {
        base.push_back({next, {times + 1, plus}, index});
      } else {
        own.push_back({next, {times, plus + 1}, index});
      }
    });
    if (escapes || stops_.size() > kMostStops) return false;
  }
  return true;
}

bool GadgetWalk::can_be_end(const Gadget& gadget, Set state) const {
  const Set rim = gadget.rim(state);
  return (rim | state) == gadget.all() || std::ranges::all_of(stops_, [&](const Stop& stop) {
           return stop.state == state || (stop.state & rim) != 0;
         });
}

std::optional<ProvenGadget> prove(const Gadget& gadget, Tokens::Movement rule) {
  GadgetWalk walk;
  if (!walk.walk(gadget, rule) || !walk.can_be_end(gadget, gadget.start) ||
      !walk.can_be_end(gadget, gadget.goal)) {
    return std::nullopt;
  }
  const auto& stops = walk.stops();
  const auto last = std::ranges::find(stops, gadget.goal, &GadgetWalk::Stop::state);
  if (last == stops.end()) return std::nullopt;

  // Any other path moves the base at least as often, so if it does not win on the shortest base,
  // it wins on none.
  const Growth growth = last->growth;
  if (fewest_moves(gadget) != growth.times + growth.plus) return std::nullopt;

  std::vector<Set> path = {gadget.goal};
  for (auto stop = *last; stop.state != gadget.start; path.push_back(stop.state)) {
    stop = stops[stop.from];
  }
  std::ranges::reverse(path);
  return ProvenGadget{gadget, growth, std::move(path)};
}

std::vector<ProvenGadget> known_gadgets(Tokens::Movement rule) {
  std::vector<ProvenGadget> gadgets;
  for (const GadgetRow& row : kGadgetRows) {
    if (row.rule != rule && row.rule != Tokens::Movement::jump) continue;
    const std::optional<ProvenGadget> proven = prove(parse_gadget(row.text), rule);
    if (!proven || proven->growth != row.growth || proven->gadget.vertices != row.vertices) {
      throw std::logic_error(
          absl::StrCat("not the gadget that it is listed as: ", std::string(row.text)));
    }
    gadgets.push_back(*proven);
  }
  return gadgets;
}

}  // namespace geodesic
