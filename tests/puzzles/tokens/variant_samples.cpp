#include "tests/puzzles/tokens/variant_samples.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <random>

namespace geodesic {
namespace {

using Board = VariantSample::Board;
using Spot = std::pair<int, int>;

Spot spot_of(const std::string& name) {
  return {std::stoi(name), std::stoi(name.substr(name.find(',') + 1))};
}

std::string name_of(Spot spot) { return absl::StrCat(spot.first, ",", spot.second); }

// By the distance between centres, rather than by a list of steps.
bool touch(Spot a, Spot b, const std::string& lattice) {
  const int x = a.first - b.first;
  const int y = a.second - b.second;
  return x * x + y * y + (lattice == "square" ? 0 : x * y) == 1;
}

std::set<Spot> slides_from(Spot from, const Board& others, const std::string& lattice) {
  std::vector<Spot> coins;
  for (const auto& [name, colour] : others) coins.push_back(spot_of(name));
  const auto is_near = [&](Spot at) {
    return std::ranges::any_of(coins, [&](Spot coin) {
      return std::max(std::abs(at.first - coin.first), std::abs(at.second - coin.second)) <= 2;
    });
  };
  std::set<Spot> reached{from};
  for (std::vector<Spot> pending{from}; !pending.empty();) {
    const Spot here = pending.back();
    pending.pop_back();
    for (int step = 0; step < 9; ++step) {
      const Spot next{here.first + step % 3 - 1, here.second + step / 3 - 1};
      if (!touch(here, next, lattice) || reached.contains(next) || !is_near(next)) continue;
      const auto flanks = [&](Spot coin) {
        return touch(coin, here, lattice) && touch(coin, next, lattice);
      };
      if (std::ranges::count(coins, next) > 0 || std::ranges::count_if(coins, flanks) == 2)
        continue;
      reached.insert(next);
      pending.push_back(next);
    }
  }
  return reached;
}

std::string in_toml(const Board& board, const std::vector<std::string>& colours) {
  std::vector<std::string> groups;
  for (const std::string& colour : colours) {
    std::string list = "[";
    for (const auto& [place, held] : board) {
      if (held == colour) absl::StrAppend(&list, "'", place, "',");
    }
    if (colour.empty()) return list + "]";
    groups.push_back(absl::StrCat(colour, " = ", list, "]"));
  }
  return "{" + absl::StrJoin(groups, ", ") + "}";
}

class Maker {
 public:
  Maker(VariantSample& sample, unsigned seed) : sample_(sample), random_(seed) {}

  void make() {
    const bool on_lattice = one_in(4);
    sample_.rule = one_in(on_lattice ? 2 : 5) ? "jump"
                   : !on_lattice && one_in(5) ? "add-remove"
                                              : "slide";
    if (sample_.rule != "add-remove" && one_in(2)) colours_ = {"red", "blue"};
    sample_.config = "puzzle = 'tokens'\n";
    set("rule", "'" + sample_.rule + "'");
    if (on_lattice) {
      make_lattice();
    } else {
      make_graph();
    }
    make_ends(on_lattice ? 5 - colours_.size() : 2 + below(2));
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }

  void set(const std::string& key, const absl::AlphaNum& value) {
    absl::StrAppend(&sample_.config, key, " = ", value, "\n");
  }

  void make_lattice() {
    sample_.lattice = one_in(3) ? "square" : "triangular";
    set("lattice", "'" + sample_.lattice + "'");
    sample_.is_unbounded = one_in(3);
    if (!sample_.is_unbounded) set("size", "[3, 2]");
    sample_.touching = !sample_.is_unbounded && one_in(4) ? 1 : 2;
    set("touching", sample_.touching);
    sample_.anywhere = one_in(2);
    if (sample_.anywhere) set("anywhere", "true");
    for (int cell = 0; cell < 6; ++cell) homes_.push_back(name_of({cell % 3, cell / 3}));
    sample_.places = homes_;
    if (!sample_.is_unbounded) return;
    sample_.places.clear();
    for (int cell = 0; cell < 9 * 8; ++cell)
      sample_.places.push_back(name_of({cell % 9 - 3, cell / 9 - 3}));
  }

  void make_graph() {
    const bool blocks = sample_.rule == "add-remove" || !one_in(3);
    if (!blocks) set("blocking", "false");
    if (!blocks && (sample_.rule == "jump" || one_in(3)))
      set("touching", sample_.touching = 1 + below(2));
    for (std::size_t left = 5 + below(3); left > 0; --left)
      homes_.push_back(absl::StrCat("v", left));
    sample_.places = homes_;

    // Vertices that no token can reach make a state of several words.
    const bool is_wide = sample_.rule == "slide" && one_in(5);
    for (int idle = 0; is_wide && idle < 61; ++idle) {
      sample_.places.insert(sample_.places.begin(), absl::StrCat("idle", idle));
    }
    set("vertices", "['" + absl::StrJoin(sample_.places, "','") + "']");

    // A ring whose edges are all of one kind has symmetries.
    const bool is_ring = one_in(4);
    const std::mt19937 alike = random_;
    lists_["edges"];
    for (std::size_t a = 0; a < homes_.size(); ++a) {
      if (is_ring) random_ = alike;
      if (is_ring) add_edge(homes_[a], homes_[(a + 1) % homes_.size()], blocks);
      for (std::size_t b = 0; !is_ring && b < a; ++b) {
        if (one_in(2))
          one_in(2) ? add_edge(homes_[a], homes_[b], blocks)
                    : add_edge(homes_[b], homes_[a], blocks);
      }
    }
    for (const auto& [key, list] : lists_) set(key, "[" + list + "]");
  }

  void add_edge(const std::string& a, const std::string& b, bool blocks) {
    const auto listed = [&](const std::string& key, std::size_t odds) {
      if (odds > 1 && (sample_.rule != "slide" || !one_in(odds))) return false;
      absl::StrAppend(&lists_[key], "['", a, "','", b, "'],");
      return true;
    };
    const bool carries = !blocks || !listed("block_only", 8);
    const bool is_bridge = carries && blocks && listed("carry_only", 2);
    const bool is_one_way = carries && listed("one_way", 4);
    std::set<std::string> only;
    for (const std::string& colour : colours_) {
      if (carries && !colour.empty() && listed("colour_only." + colour, 5)) only.insert(colour);
    }
    if ((carries && !is_bridge && !is_one_way && only.empty()) || one_in(2)) listed("edges", 1);
    if (only.empty()) only.insert(colours_.begin(), colours_.end());
    sample_.joined.insert({{a, b}, {b, a}});
    if (blocks && !is_bridge) sample_.blocking.insert({{a, b}, {b, a}});
    if (carries) sample_.carried[{a, b}] = only;
    if (carries && !is_one_way) sample_.carried[{b, a}] = only;
  }

  Board scatter(std::size_t tokens) {
    std::ranges::shuffle(homes_, random_);
    Board board;
    for (const std::string& place : homes_) {
      const auto clashes = [&](const auto& token) {
        return sample_.blocking.contains({place, token.first});
      };
      if (board.size() == tokens || std::ranges::any_of(board, clashes)) continue;
      board.emplace(place, colours_[board.size() % colours_.size()]);
    }
    return board;
  }

  void make_ends(std::size_t tokens) {
    sample_.start = scatter(tokens);
    sample_.goal = scatter(sample_.start.size());
    if (sample_.rule == "add-remove") {
      sample_.threshold = sample_.goal.size() - below(2);
      set("threshold", sample_.threshold);
    } else if (sample_.goal.size() < sample_.start.size()) {
      sample_.goal = sample_.start;
    }
    sample_.partial = one_in(3);
    if (sample_.partial) set("partial", "true");
    if (sample_.partial && sample_.goal.size() > 1) sample_.goal.erase(sample_.goal.begin());
    set("start", in_toml(sample_.start, colours_));
    set("goal", in_toml(sample_.goal, colours_));
  }

  VariantSample& sample_;
  std::mt19937 random_;
  std::vector<std::string> colours_ = {""};
  std::vector<std::string> homes_;  // where the start and the goal may have tokens
  std::map<std::string, std::string> lists_;
};

}  // namespace

VariantSample::VariantSample(unsigned seed) { Maker(*this, seed).make(); }

bool VariantSample::may_land(const std::string& to, const Board& others) const {
  std::size_t touched = 0;
  for (const auto& [place, colour] : others) {
    if (place == to || blocking.contains({place, to})) return false;
    if (lattice.empty() ? joined.contains({place, to})
                        : touch(spot_of(place), spot_of(to), lattice))
      ++touched;
  }
  return touched >= touching;
}

std::vector<std::pair<Move, Board>> VariantSample::steps_from(const Board& board) const {
  std::vector<std::pair<Move, Board>> steps;
  const auto land = [&](const Move& move, Board others) {
    others[move.to] = move.piece;
    steps.emplace_back(move, others);
  };
  for (const std::string& to : places) {
    if (rule == "add-remove" && may_land(to, board)) land({"", to, ""}, board);
  }
  for (const auto& [from, colour] : board) {
    Board others = board;
    others.erase(from);
    if (rule == "add-remove") {
      if (others.size() >= threshold) steps.emplace_back(Move{from, "", ""}, others);
      continue;
    }
    std::optional<std::set<Spot>> slides;
    for (const std::string& to : places) {
      if (rule == "slide" && lattice.empty()) {
        const auto edge = carried.find({from, to});
        if (edge == carried.end() || !edge->second.contains(colour)) continue;
      }
      if (to == from || !may_land(to, others)) continue;
      if (rule == "slide" && !lattice.empty() && !slides)
        slides = slides_from(spot_of(from), others, lattice);
      if (!slides || slides->contains(spot_of(to))) land({from, to, colour}, others);
    }
  }
  return steps;
}

bool VariantSample::is_goal(const Board& board) const {
  const auto matches = [&](const Board& wanted) {
    return partial ? std::ranges::includes(board, wanted) : board == wanted;
  };
  if (!anywhere) return matches(goal);
  return std::ranges::any_of(board, [&](const auto& coin) {
    const auto [x, y] = spot_of(coin.first);
    const auto [first_x, first_y] = spot_of(goal.begin()->first);
    Board moved;
    for (const auto& [place, colour] : goal) {
      moved[name_of({spot_of(place).first + x - first_x, spot_of(place).second + y - first_y})] =
          colour;
    }
    return matches(moved);
  });
}

VariantSample::Board board_of(const Puzzle& puzzle, StateView state) {
  nlohmann::json position = puzzle.describe(state);
  if (position.is_array()) position = {{"", position}};
  VariantSample::Board board;
  for (const auto& group : position.items()) {
    for (const auto& place : group.value()) board[place] = group.key();
  }
  return board;
}

}  // namespace geodesic
