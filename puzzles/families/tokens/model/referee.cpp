#include "puzzles/families/tokens/model/tokens.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <map>
#include <set>

#include "puzzles/families/tokens/model/lattice.h"
#include "puzzles/model/move_text.h"

namespace geodesic {
namespace {

using Objection = std::optional<std::string>;

Objection check_colour(const Move& move, const std::string& colour) {
  if (move.piece.empty() || move.piece == colour) return std::nullopt;
  return absl::StrCat("the token on ", move.from, " is ", colour.empty() ? "plain" : colour,
                      ", not ", move.piece);
}

Objection check_touching(const Move& move, std::size_t touched, const Tokens& tokens) {
  if (touched >= tokens.touching) return std::nullopt;
  return absl::StrCat("on ", move.to, " it would touch ", touched, ", and it must touch ",
                      tokens.touching);
}

class GraphReferee final : public Referee {
 public:
  explicit GraphReferee(const Tokens& tokens)
      : tokens_(tokens),
        position_(tokens.start),
        on_board_(position_.size() - std::ranges::count(position_, Tokens::kEmpty)) {}

  Objection play(const Move& move) override {
    const bool has_one_end = move.from.empty() != move.to.empty();
    if (has_one_end != (tokens_.rule == Tokens::Movement::add_remove)) {
      return has_one_end ? "tokens only move here" : "tokens are only added and removed here";
    }
    const auto from = names().find(move.from);
    const auto to = names().find(move.to);
    if (!from && !(has_one_end && to))
      return "there is no vertex " + (has_one_end ? move.from + move.to : move.from);
    if (!to && !has_one_end) return "there is no vertex " + move.to;
    if (from && !has_token(*from)) return "there is no token on " + move.from;
    const Colour colour = from ? position_[*from] : 1;
    if (auto objection = check_colour(move, tokens_.colours[colour - 1])) return objection;
    if (to && has_token(*to)) return "there is already a token on " + move.to;
    if (tokens_.rule == Tokens::Movement::slide) {
      if (auto objection = check_edge(move, *from, *to)) return objection;
    }
    if (to) {
      if (auto objection = check_landing(move, from, *to)) return objection;
    } else if (on_board_ <= tokens_.threshold) {
      return absl::StrCat("the tokens may not be fewer than ", tokens_.threshold);
    }
    if (from) position_[*from] = Tokens::kEmpty;
    if (to) position_[*to] = colour;
    if (has_one_end) on_board_ = to ? on_board_ + 1 : on_board_ - 1;
    return std::nullopt;
  }

  std::unique_ptr<Referee> copy() const override { return std::make_unique<GraphReferee>(*this); }

  std::string position() const override {
    std::string text;
    for (const Vertex vertex : occupied_vertices(position_)) {
      append_name(text += text.empty() ? "" : " ", names()[vertex]);
      if (tokens_.coloured()) append_name(text += ':', tokens_.colours[position_[vertex] - 1]);
    }
    return text;
  }

  std::vector<Move> candidates() const override {
    std::vector<Move> moves;
    for (Vertex vertex = 0; vertex < position_.size(); ++vertex) {
      const std::string& name = names()[vertex];
      if (tokens_.rule == Tokens::Movement::add_remove) {
        moves.insert(moves.end(), {{name, "", ""}, {"", name, ""}});
      } else if (has_token(vertex) && tokens_.rule == Tokens::Movement::slide) {
        for (const Vertex to : tokens_.graph->neighbours(vertex))
          moves.push_back({name, names()[to], ""});
      } else if (has_token(vertex)) {
        for (const std::string& to : names().all()) moves.push_back({name, to, ""});
      }
    }
    return moves;
  }

  bool at_goal() const override {
    return std::ranges::equal(position_, tokens_.goal, [&](Colour held, Colour wanted) {
      return held == wanted || (tokens_.partial && wanted == Tokens::kEmpty);
    });
  }

 private:
  const Names& names() const { return tokens_.graph->names(); }
  bool has_token(Vertex vertex) const { return position_[vertex] != Tokens::kEmpty; }

  Objection check_edge(const Move& move, Vertex from, Vertex to) const {
    if (!tokens_.graph->joined(from, to))
      return absl::StrCat("no edge joins ", move.from, " and ", move.to);
    const EdgeKind& kind = tokens_.kind_of(from, to);
    const std::string edge = absl::StrCat("the edge between ", move.from, " and ", move.to);
    if (!kind.carries) return edge + " only blocks";
    if (kind.only_from && *kind.only_from != from) return edge + " leads the other way";
    if (!kind.only_colours.empty() && std::ranges::count(kind.only_colours, position_[from]) == 0) {
      return edge + " does not carry " + tokens_.colours[position_[from] - 1];
    }
    return std::nullopt;
  }

  Objection check_landing(const Move& move, std::optional<Vertex> from, Vertex to) const {
    std::size_t touched = 0;
    for (const Vertex neighbour : tokens_.graph->neighbours(to)) {
      if (neighbour == from || !has_token(neighbour)) continue;
      if (tokens_.blocking && tokens_.kind_of(to, neighbour).blocks) {
        return absl::StrCat(move.to, " is joined to the token on ", names()[neighbour]);
      }
      ++touched;
    }
    return check_touching(move, touched, tokens_);
  }

  Tokens tokens_;
  std::vector<Colour> position_;
  std::size_t on_board_;
};

// Plays on the whole lattice, however little of it a search keeps.
class LatticeReferee final : public Referee {
 public:
  explicit LatticeReferee(const Tokens& tokens)
      : tokens_(tokens), coins_(coins_of(tokens.start)), goal_(coins_of(tokens.goal)) {}

  Objection play(const Move& move) override {
    if (move.from.empty() != move.to.empty()) return "tokens only move here";
    const std::optional<LatticeCell> from = cell_named(move.from);
    const std::optional<LatticeCell> to = cell_named(move.to);
    if (!from || !to) return "there is no cell " + (from ? move.to : move.from);
    if (!coins_.contains(*from)) return "there is no token on " + move.from;
    if (auto objection = check_colour(move, tokens_.colours[coins_[*from] - 1])) return objection;
    if (coins_.contains(*to)) return "there is already a token on " + move.to;

    Coins others = coins_;
    others.erase(*from);
    if (auto objection = check_touching(move, beside(*to, others).size(), tokens_))
      return objection;
    if (tokens_.rule == Tokens::Movement::slide && !can_slide(*from, *to, others)) {
      return absl::StrCat("there is no room to slide from ", move.from, " to ", move.to);
    }
    others[*to] = coins_[*from];
    coins_ = std::move(others);
    return std::nullopt;
  }

  std::unique_ptr<Referee> copy() const override { return std::make_unique<LatticeReferee>(*this); }

  std::string position() const override {
    std::string text;
    for (const auto& [cell, colour] : coins_) {
      absl::StrAppend(&text, text.empty() ? "" : " ", cell.name());
      if (tokens_.coloured()) append_name(text += ':', tokens_.colours[colour - 1]);
    }
    return text;
  }

  std::vector<Move> candidates() const override {
    std::vector<Move> moves;
    std::set<LatticeCell> rim;  // a coin must land beside another
    for (const auto& [cell, colour] : coins_) {
      for (const LatticeCell step : tokens_.lattice->steps()) rim.insert(cell + step);
    }
    for (const auto& [from, colour] : coins_) {
      for (const LatticeCell to : rim) moves.push_back({from.name(), to.name(), ""});
    }
    return moves;
  }

  bool at_goal() const override {
    const auto matches = [&](LatticeCell shift) {
      return std::ranges::all_of(goal_, [&](const auto& wanted) {
        const auto held = coins_.find(wanted.first + shift);
        return held != coins_.end() && held->second == wanted.second;
      });
    };
    if (!tokens_.anywhere) return matches({});
    return std::ranges::any_of(
        coins_, [&](const auto& coin) { return matches(coin.first - goal_.begin()->first); });
  }

 private:
  using Coins = std::map<LatticeCell, Colour>;

  Coins coins_of(const std::vector<Colour>& position) const {
    Coins coins;
    for (Vertex vertex = 0; vertex < position.size(); ++vertex) {
      if (position[vertex] != Tokens::kEmpty)
        coins[tokens_.lattice->cell(vertex)] = position[vertex];
    }
    return coins;
  }

  std::optional<LatticeCell> cell_named(const std::string& name) const {
    constexpr int kFarthest = 1 << 30;
    const std::pair<std::string, std::string> parts = absl::StrSplit(name, absl::MaxSplits(',', 1));
    LatticeCell cell;
    if (!absl::SimpleAtoi(parts.first, &cell.x) || !absl::SimpleAtoi(parts.second, &cell.y) ||
        std::min(cell.x, cell.y) < -kFarthest || std::max(cell.x, cell.y) > kFarthest) {
      return std::nullopt;
    }
    const Lattice& lattice = *tokens_.lattice;
    if (lattice.extent() == Lattice::Extent::board && !lattice.vertex_at(cell)) return std::nullopt;
    return cell;
  }

  std::set<LatticeCell> beside(LatticeCell cell, const Coins& coins) const {
    std::set<LatticeCell> found;
    for (const LatticeCell step : tokens_.lattice->steps()) {
      if (coins.contains(cell + step)) found.insert(cell + step);
    }
    return found;
  }

  // A way, if there is one, need go no more than a cell beyond the coins.
  bool can_slide(LatticeCell from, LatticeCell to, const Coins& others) const {
    LatticeCell least = from;
    LatticeCell most = from;
    for (const auto& [cell, colour] : others) {
      least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
      most = {std::max(most.x, cell.x), std::max(most.y, cell.y)};
    }
    std::set<LatticeCell> reached{from};
    for (std::vector<LatticeCell> pending{from}; !pending.empty() && !reached.contains(to);) {
      const LatticeCell here = pending.back();
      pending.pop_back();
      const std::set<LatticeCell> flanks = beside(here, others);
      for (const LatticeCell step : tokens_.lattice->steps()) {
        const LatticeCell next = here + step;
        if (next.x < least.x - 1 || next.x > most.x + 1 || next.y < least.y - 1 ||
            next.y > most.y + 1)
          continue;
        const auto shared = std::ranges::count_if(
            beside(next, others), [&](LatticeCell coin) { return flanks.contains(coin); });
        if (!others.contains(next) && shared < 2 && reached.insert(next).second)
          pending.push_back(next);
      }
    }
    return reached.contains(to);
  }

  Tokens tokens_;
  Coins coins_, goal_;
};

}  // namespace

std::unique_ptr<Referee> make_referee(const Tokens& tokens) {
  if (tokens.lattice) return std::make_unique<LatticeReferee>(tokens);
  return std::make_unique<GraphReferee>(tokens);
}

}  // namespace geodesic
