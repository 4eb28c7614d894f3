#include "puzzles/families/tokens/config/config.h"

#include <absl/strings/str_cat.h>

#include "puzzles/families/tokens/config/parts.h"
#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/input/graphs/formats.h"

namespace geodesic {
namespace {

void refuse(const Value& config, std::initializer_list<const char*> keys, const std::string& why) {
  for (const char* key : keys) {
    if (const Value* value = config.find(key)) value->fail(absl::StrCat("'", key, "' ", why));
  }
}

bool read_flag(const Value& config, const char* key, bool otherwise) {
  const Value* value = config.find(key);
  return value != nullptr ? value->boolean() : otherwise;
}

std::vector<Colour> any_position(const Value& count, const Graph& graph) {
  std::vector<Colour> position(graph.vertices());
  Runtime runtime({.threads = 1, .time_limit = std::chrono::seconds(10), .is_guest = true});
  ListShare whole;
  for_each_independent_set(graph, greedy_cliques(graph, std::vector<bool>(graph.vertices())),
                           count.integer(1, Graph::kMostVertices), whole, runtime,
                           [&](const std::vector<Vertex>& set) {
                             for (const Vertex vertex : set) position[vertex] = 1;
                             return false;
                           });
  if (occupied_vertices(position).empty()) count.fail("the board has no room for so many tokens");
  return position;
}

void read_ends(const Value& config, const std::filesystem::path& folder, Tokens& tokens) {
  const bool on_lattice = config.find("lattice") != nullptr;
  if (!on_lattice) {
    refuse(config, {"size", "margin", "anywhere"}, "needs 'lattice'");
    read_board(config, folder, tokens);
  }

  if (const Value* count = config.find("tokens")) {
    refuse(config, {"start", "goal", "lattice", "partial", "threshold"},
           "does not go with 'tokens', which is in place of a start and a goal");
    tokens.start = tokens.goal = any_position(*count, *tokens.blocking_graph());
    return;
  }
  const bool adds = tokens.rule == Tokens::Movement::add_remove;
  const std::vector<Group> start = read_groups(config.require("start"));
  tokens.colours.clear();
  for (const Group& group : start) tokens.colours.push_back(group.colour);
  if (adds && tokens.coloured()) {
    config.require("start").fail(
        "colours mean nothing where tokens are added and removed; give a list of vertices");
  }
  const auto read_goal = [&] {
    const Counts counts = adds ? Counts::any : tokens.partial ? Counts::at_most : Counts::equal;
    return read_matching_groups(config.require(config.find("goal") != nullptr ? "goal" : "start"),
                                start, counts);
  };
  if (on_lattice) read_lattice(config, start, read_goal(), tokens);
  const auto name_of = [&](const Value& item) {
    return on_lattice ? read_cell(item).name() : item.name();
  };
  const std::shared_ptr<const Graph> blocking = tokens.blocking_graph();
  tokens.start = place(start, *blocking, "start", name_of);
  tokens.goal = place(read_goal(), *blocking, "goal", name_of);
  if (tokens.partial && occupied_vertices(tokens.goal).empty()) {
    config.require("goal").fail("a partial goal must give some token a place");
  }
}

}  // namespace

Tokens read_move_rules(const Value& config, Tokens::Movement default_rule) {
  using enum Tokens::Movement;
  Tokens tokens;
  tokens.rule = default_rule;
  if (const Value* rule = config.find("rule")) {
    const std::string name = rule->keyword({"slide", "jump", "add-remove"});
    tokens.rule = name == "slide" ? slide : name == "jump" ? jump : add_remove;
  }
  const bool on_lattice = config.find("lattice") != nullptr;
  tokens.blocking = read_flag(config, "blocking", !on_lattice);
  if (on_lattice) {
    refuse(config, kEdgeKeys, "does not go with 'lattice', whose cells have no edges");
    refuse(config, {"edges", "graph", "vertices", "positions", "labels"},
           "does not go with 'lattice', which is the board");
    if (tokens.blocking)
      refuse(config, {"blocking"}, "cannot hold on a lattice, where coins touch");
    tokens.touching = 2;
  }
  if (tokens.rule != slide) {
    refuse(config, kEdgeKeys,
           R"(needs rule = "slide": under other rules, no edge carries a token)");
  }
  if (!tokens.blocking) {
    refuse(config, {"block_only", "carry_only"},
           "does not go with blocking = false, under which no edge blocks");
  }

  if (tokens.rule == add_remove) {
    refuse(config, {"lattice", "touching"}, R"(does not go with rule = "add-remove")");
    if (config.find("threshold") == nullptr) {
      config.require("rule").fail(
          R"(rule = "add-remove" needs 'threshold', the fewest tokens that may be on the board)");
    }
    tokens.threshold = config.require("threshold").integer(0, Graph::kMostVertices);
  } else {
    refuse(config, {"threshold"}, R"(needs rule = "add-remove")");
  }
  if (const Value* touching = config.find("touching")) {
    if (tokens.blocking)
      touching->fail("'touching' needs blocking = false, so that tokens may touch");
    tokens.touching = touching->integer(1, on_lattice ? 4 : Graph::kMostVertices);
  }
  if (!tokens.blocking && tokens.rule != slide && tokens.touching == 0) {
    refuse(config, {"blocking"},
           R"(cannot be false here, or the edges would mean nothing; set rule = "slide")");
  }
  return tokens;
}

void check_threshold(const Value& config, const Tokens& tokens) {
  const auto check = [&](const char* which, const std::vector<Colour>& position) {
    const std::size_t count = occupied_vertices(position).size();
    if (count >= tokens.threshold) return;
    config.require("threshold")
        .fail(absl::StrCat("the ", which, " has fewer tokens (", count, ") than the threshold of ",
                           tokens.threshold));
  };
  if (tokens.threshold == 0) return;
  check("start", tokens.start);
  if (!tokens.partial) check("goal", tokens.goal);
}

Tokens read_tokens(const Value& config, const std::filesystem::path& folder) {
  const std::vector<std::string> keys{
      "puzzle",     "title",      "description", "rule",     "edges",
      "graph",      "vertices",   "start",       "goal",     "one_way",
      "block_only", "carry_only", "colour_only", "blocking", "touching",
      "threshold",  "partial",    "lattice",     "size",     "margin",
      "anywhere",   "positions",  "labels",      "output",   "generated"};
  std::vector<std::string> all_keys = keys;
  all_keys.emplace_back("tokens");
  for (const char* key : kGraphFileKeys) {
    all_keys.emplace_back(key);
    if (config.find("graph") == nullptr)
      refuse(config, {key}, "needs 'graph', whose file it is about");
  }
  config.allow_only(all_keys);
  // A key added at the end of a file falls into the last table, where it would name a colour.
  for (const Value* end : {config.find("start"), config.find("goal")}) {
    if (end == nullptr || end->kind() != Value::Kind::table) continue;
    for (const std::string& key : keys) {
      if (const Value* stray = end->find(key)) stray->fail_inside(*end);
    }
  }
  Tokens tokens = read_move_rules(config, Tokens::Movement::slide);
  tokens.partial = read_flag(config, "partial", false);
  tokens.anywhere = read_flag(config, "anywhere", false);
  read_ends(config, folder, tokens);
  check_threshold(config, tokens);
  if (tokens.is_plain()) tokens.partial = false;
  tokens.drawing = std::make_shared<const Drawing>(read_drawing(config, *tokens.graph));
  return tokens;
}

}  // namespace geodesic
