#include "puzzles/render/page.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "engine/model/errors.h"
#include "engine/model/outcome.h"
#include "engine/work/work_folder.h"
#include "puzzles/graph/graph.h"
#include "puzzles/render/picture.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

using Json = nlohmann::json;

constexpr double kMostRules = 300'000;
constexpr double kMostTests = 5'000'000;
constexpr std::size_t kMostListedMoves = 4'000'000;

// In the order of their enumerations.
constexpr std::array kPlaceShapes{"circle", "cell", "peg"};
constexpr std::array kPieceShapes{"coin", "tile", "disk"};

Json json_of(Point point) {
  return {{"x", std::round(10 * point.x) / 10}, {"y", std::round(10 * point.y) / 10}};
}

Json json_of(const Scene::Refusals& texts) {
  Json of_pegs = Json::array();
  for (const auto& [text, about, pairs] : texts.of_pegs) {
    const char* name = std::array{"peg", "height", "top"}.at(static_cast<std::size_t>(about));
    of_pegs.push_back({{"text", text}, {"about", name}, {"pairs", pairs}});
  }
  return {{"noWay", texts.no_way}, {"oneWay", texts.one_way},  {"notCarried", texts.not_carried},
          {"taken", texts.taken},  {"blocked", texts.blocked}, {"other", texts.other},
          {"apart", texts.apart},  {"shutIn", texts.shut_in},  {"ofPegs", of_pegs}};
}

Json json_with_targets(const Scene& scene, const std::string& targets) {
  Json places = Json::array();
  const std::vector<std::string> spoken = spoken_names(scene);
  for (const Scene::Place& place : scene.places) {
    places.push_back({{"name", place.name},
                      {"spoken", spoken[places.size()]},
                      {"shape", kPlaceShapes.at(static_cast<std::size_t>(place.shape))},
                      {"at", json_of(place.at)},
                      {"size", json_of(place.size)}});
  }
  Json pieces = Json::array();
  for (const Scene::Piece& piece : scene.pieces) {
    Json cells = Json::array({json_of(Point())});
    for (const Point cell : piece.further_cells) cells.push_back(json_of(cell));
    pieces.push_back({{"name", piece.name},
                      {"shape", kPieceShapes.at(static_cast<std::size_t>(piece.shape))},
                      {"size", json_of(piece.size)},
                      {"cells", cells},
                      {"svg", draw_piece(piece)}});
  }
  Json links = Json::array();
  for (const Scene::Link& link : scene.links) {
    links.push_back({{"from", link.from}, {"to", link.to}, {"via", json_of(link.curve.control)}});
  }
  return {{"size", json_of(scene.size)},
          {"pitch", scene.pitch},
          {"places", places},
          {"pieces", pieces},
          {"links", links},
          {"svg", draw_board(scene) + targets}};
}

Json spots_of(const Scene& scene, const Layout& layout) {
  Json spots = Json::array();
  for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
    Json& row = spots.emplace_back(Json::array());
    for (std::uint32_t value = 0; value < layout.range(variable); ++value) {
      const auto spot = scene.spot(variable, value);
      row.push_back(spot ? Json::array({spot->piece, spot->place}) : Json());
    }
  }
  return spots;
}

// Many rules make the same tests, so each is written once and then goes by number.
void add_rules(Json& level, const std::vector<Rule>& rules, const Layout& layout) {
  Json& tests = level["tests"] = Json::array();
  std::map<Rule::Test, std::size_t> numbers;
  const auto number_of = [&](Rule::Test test) {
    const auto [entry, is_new] = numbers.try_emplace(test, numbers.size());
    if (is_new) tests.push_back(demand_of(test, layout));
    return entry->second;
  };
  Json& rows = level["rules"] = Json::array();
  for (const Rule& rule : rules) {
    std::vector<std::size_t> row{rule.changes.size()};
    for (const auto& [variable, from, to] : rule.changes)
      row.insert(row.end(), {variable, from, to});
    for (const Rule::Test test : rule.tests) row.push_back(number_of(test));
    rows.push_back(row);
  }
}

}  // namespace

Level::Level(const Puzzle& puzzle, Caption caption, Runtime& runtime)
    : caption_(std::move(caption)),
      scene_(puzzle.scene(runtime)),
      problem_(scene_.shown(puzzle.problem())),
      goal_(goal_to_show(scene_, problem_, runtime)),
      goals_(goal_demands(scene_, problem_, runtime)) {
  if (scene_.rule_count > kMostRules || scene_.test_count > kMostTests) {
    throw InputError(absl::StrFormat(
        "too large for a page: it has %.0f possible moves with %.0f conditions, and the limits are "
        "%.0f and %.0f; it can still be drawn as .svg",
        scene_.rule_count, scene_.test_count, kMostRules, kMostTests));
  }
  if (scene_.excerpt) return;  // the shortest way may leave it
  try {
    small_ = reachable_states(problem_, {kMostStates, kMostListedMoves}, runtime).has_value();
  } catch (const LimitReached& reached) {
    if (reached.limit() != Limit::memory) throw;
  }
}

void Level::learn(const Solution& solution) {
  outcome_ = solution.outcome;
  outcome_.path = nullptr;  // it would outlive its runtime
  if (!solution.moves) return;
  Names places;
  for (const Scene::Place& place : scene_.places) places.add(place.name);
  struct Enough {};
  try {
    solution.moves([&](const Move& move) {
      const auto from = places.find(move.from.empty() ? move.to : move.from);
      const auto to = places.find(move.to.empty() ? move.from : move.to);
      if (route_.size() == 2 * kMostMoves || !from || !to) throw Enough();
      route_.insert(route_.end(), {*from, *to});
    });
  } catch (const Enough&) {
  }
}

std::vector<std::string> Level::shortcomings() const {
  if (outcome_.status == Status::unsolvable) {
    return {absl::StrCat("This puzzle has no solution: ", outcome_.proof, ".")};
  }
  const bool solved = outcome_.status == Status::solved;
  std::vector<std::string> notes;
  if (!outcome_.optimal) {
    notes.emplace_back(solved ? "The solution is not proven shortest."
                              : "The search met a limit before it found a solution.");
    if (outcome_.lower_bound > 1) {
      notes.push_back(
          absl::StrCat("None is shorter than ", digits_of(outcome_.lower_bound), " moves."));
    }
  }
  if (small_ || (solved && outcome_.length == 0)) return notes;
  const std::size_t held = route_.size() / 2;
  notes.emplace_back(held == 0 ? "There are too many positions for hints."
                               : "With so many positions, there are hints only near the solution.");
  if (solved && held < outcome_.length) {
    notes.push_back(held == 0 ? "The page does not hold the solution."
                              : absl::StrCat("The page holds only the first ", held, " moves."));
  }
  return notes;
}

bool Level::has_targets() const {
  const Scene::Place::Shape shape = scene_.places.front().shape;
  if (shape == Scene::Place::Shape::cell) return scene_.pitch > 0 && !scene_.legend.empty();
  return goals_.size() == 1 || (shape == Scene::Place::Shape::peg && scene_.restated);
}

std::string Level::json() const {
  const Layout& layout = problem_.domain->layout();
  const bool solved = outcome_.status == Status::solved;
  std::string targets;
  for (const PlacedPiece& target : pieces_in(scene_, layout, goal_)) {
    if (has_targets()) targets += draw_target(scene_, target);
  }
  Json level{{"title", caption_.title},
             {"description", caption_.text},
             {"instructions", scene_.instructions},
             {"scene", json_with_targets(scene_, targets)},
             {"spots", spots_of(scene_, layout)},
             {"start", layout.unpack(problem_.start)},
             {"goal", layout.unpack(goal_)},
             {"goals", goals_},
             {"goalSvg", draw_state(scene_, layout, goal_)},
             {"contact",
              {{"beside", scene_.contact.beside},
               {"touching", scene_.contact.touching},
               {"waysRound", scene_.contact.ways_round}}},
             {"chains", scene_.chains_moves},
             {"refusals", json_of(scene_.refusals)},
             {"excerpt", scene_.excerpt != nullptr},
             {"small", small_},
             {"unsolvable", outcome_.status == Status::unsolvable},
             {"length", solved ? Json(digits_of(outcome_.length)) : Json()},
             {"optimal", outcome_.optimal},
             {"route", route_},
             {"notes", shortcomings()}};
  add_rules(level, scene_.rules(), layout);
  std::string play;
  for (const char* key : {"start", "goals", "spots", "tests", "rules", "contact", "chains"})
    play += level[key].dump();
  level["id"] = absl::StrCat(absl::Hex(fingerprint_of(std::as_bytes(std::span(play)))));
  return level.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string write_page(const Caption& pack, bool shows_caption,
                       const std::vector<std::string>& levels) {
  const std::string preface = absl::StrCat(
      "<header><h2>", escaped(pack.title), "</h2><p>",
      absl::StrJoin(absl::StrSplit(pack.text, '\n'), "\n",
                    [](std::string* out, auto line) { *out += escaped(std::string(line)); }),
      "</p></header>\n");
  // Without a '<', no name can end the element that holds the data, or open a comment in it.
  const std::string data =
      absl::StrReplaceAll(absl::StrCat("[", absl::StrJoin(levels, ",\n"), "]"), {{"<", "\\u003c"}});
  return absl::StrReplaceAll(kPageMarkup, {{"{{title}}", escaped(pack.title)},
                                           {"{{preface}}", shows_caption ? preface : ""},
                                           {"{{style}}", kPageStyle},
                                           {"{{levels}}", data},
                                           {"{{script}}", kPageScript}});
}

}  // namespace geodesic
