#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/rule.h"
#include "puzzles/scene/point.h"

// A family describes its puzzle as a Scene, and from that alone come the picture (picture.h) and
// the playable page (page.h). The graph of states needs no scene.

namespace geodesic {

struct Problem;

// A variable, then the values that it may hold.
using Demand = std::vector<std::uint32_t>;

// What a puzzle looks like, in terms that name no family: places, links between them, and pieces.
// The value of each variable of the layout shows at most one piece on one place, so the picture and
// the page can draw any state, and the page can play by the engine's own rules. Sizes are pixels.
struct Scene {
  static constexpr std::size_t kMostPlaces = 1000;
  static constexpr std::size_t kMostLinks = 20'000;
  static constexpr std::size_t kMostPieces = 1000;

  struct Place {
    enum class Shape { circle, cell, peg };

    std::string name;   // as moves give it
    std::string label;  // as it is shown
    Shape shape;
    Point at;  // its centre, or the foot of a peg
    Point size;
  };

  struct Link {
    enum class Stroke { plain, dotted, hollow };

    std::uint32_t from, to;  // places
    Curve curve;
    bool arrow_at_begin = false, arrow_at_end = false;
    bool arrow_at_middle = false;  // towards the end
    Stroke stroke = Stroke::plain;
    std::string colour = {};  // #rrggbb, if it has one of its own
  };

  // Pieces that are alike are one of these.
  struct Piece {
    enum class Shape { coin, tile, disk };

    std::string name;  // as in "disk 3"
    std::string label;
    Shape shape;
    Point size;
    std::string colour;                     // #rrggbb
    std::string top_colour = {};            // of its upper half, if that differs
    std::vector<Point> further_cells = {};  // of a block, from its first
  };

  struct Spot {
    std::uint32_t piece, place;
  };

  // What a move must heed besides its rule, since rules would be too many to say it.
  struct Contact {
    std::vector<std::vector<std::uint32_t>> beside;  // by place
    std::uint32_t touching = 0;                      // pieces beside the place where one lands

    // If not 0, a piece needs a free way, by steps that do not pass between two pieces. From a
    // place with fewer than this many beside it, the way may lead round the outside.
    std::uint32_t ways_round = 0;
  };

  // What a player is told of an illegal move. {piece}, {from} and {to} are those of the move, and
  // {blocker} is the piece in its way, and {marked} the tokens in its way.
  struct Refusals {
    // A rule of pegs, and where it applies: to pairs of a piece and a peg, of a peg and the height
    // of its pile, or of a piece and the one on top.
    struct OfPegs {
      enum class About { peg, height, top };

      std::string text;
      About about;
      std::vector<std::array<std::uint32_t, 2>> pairs = {};
    };

    std::string no_way;
    std::string one_way = {}, not_carried = {};  // along a link
    std::string taken = "{to} is taken.";
    std::string blocked = {};
    std::string other = {};                // a rule that no piece is the cause of
    std::string apart = {}, shut_in = {};  // under the rules of Contact
    std::vector<OfPegs> of_pegs = {};
  };

  Point size;  // all lies between the origin and this corner
  std::vector<Place> places;
  std::vector<Link> links;
  std::vector<Piece> pieces;
  double pitch = 0;          // from cell to cell, where there are blocks
  std::vector<Point> walls;  // each fills a cell
  std::string instructions;
  std::string legend;  // a line under the picture
  Refusals refusals;
  bool has_faint_labels = false;  // on its places

  // Pieces on one peg pile up from the last variable to the first.
  std::function<std::optional<Spot>(std::uint32_t variable, std::uint32_t value)> spot;

  // The moves, over the layout's variables. Each takes one piece from one place to another, or
  // adds one, or removes one.
  std::function<std::vector<Rule>()> rules;
  double rule_count = 0, test_count = 0;  // at most; known before the rules are made
  Contact contact;
  bool chains_moves = false;  // any run of them by one piece counts as one

  // Optional, where there are several goals. `goal` is drawn, and may lack the pieces that can end
  // anywhere. `goals` are as goal_demands() gives them. Both default to what the problem says.
  std::optional<State> goal;
  std::vector<std::vector<Demand>> goals;

  // Of a board without bounds, a part is shown. The variables above are then those of this problem.
  std::shared_ptr<const Problem> excerpt;

  // Likewise, but the whole puzzle, where its own variables show several pieces each.
  std::shared_ptr<const Problem> restated;

  const Problem& shown(const Problem& whole) const {
    return excerpt ? *excerpt : restated ? *restated : whole;
  }
};

// Throws InputError if `count` of `things` are more than can be drawn.
void check_drawable(std::size_t count, std::size_t most, const std::string& things);

// Each place as a player would point to it: by its label, and where labels repeat, by where it
// lies.
std::vector<std::string> spoken_names(const Scene& scene);

// Colours for pieces, as #rrggbb.

// The colour at `fraction`, from 0 to 1, of the way along a rainbow.
std::string rainbow_colour(double fraction);

// A colour for each name, all different. A name such as "red" gets what it says.
std::vector<std::string> colours_named(const std::vector<std::string>& names);

}  // namespace geodesic
