#include "puzzles/tokens/variants/config.h"

#include <absl/strings/str_cat.h>

#include "puzzles/graph/file_options.h"
#include "puzzles/tokens/config.h"
#include "puzzles/tokens/drawing.h"
#include "puzzles/tokens/variants/board_config.h"
#include "puzzles/tokens/variants/lattice_config.h"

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

void read_ends(const Value& config, const std::filesystem::path& folder, Variant& variant) {
  const bool on_lattice = config.find("lattice") != nullptr;
  if (!on_lattice) {
    refuse(config, {"size", "margin", "anywhere"}, "needs 'lattice'");
    read_board(config, folder, variant);
  }

  const bool adds = variant.rule == Variant::Rule::add_remove;
  const std::vector<Group> start = read_groups(config.require("start"));
  variant.colours.clear();
  for (const Group& group : start) variant.colours.push_back(group.colour);
  if (adds && variant.coloured()) {
    config.require("start").fail(
        "colours mean nothing where tokens are added and removed; give a list of vertices");
  }
  const auto read_goal = [&] {
    const Counts counts = adds                   ? Counts::any
                          : variant.goal.partial ? Counts::at_most
                                                 : Counts::equal;
    return read_matching_groups(config.require("goal"), start, counts);
  };
  if (on_lattice) read_lattice(config, start, read_goal(), variant);
  const auto name_of = [&](const Value& item) {
    return on_lattice ? read_cell(item).name() : item.name();
  };
  const std::shared_ptr<const Graph> blocking = variant.blocking_graph();
  variant.start = place(start, *blocking, "start", name_of);
  variant.goal.colours = place(read_goal(), *blocking, "goal", name_of);
  if (variant.goal.partial && occupied_vertices(variant.goal.colours).empty()) {
    config.require("goal").fail("a partial goal must give some token a place");
  }
}

}  // namespace

Variant read_move_rules(const Value& config, Variant::Rule default_rule) {
  using Rule = Variant::Rule;
  Variant variant;
  variant.rule = default_rule;
  if (const Value* rule = config.find("rule")) {
    const std::string name = rule->keyword({"slide", "jump", "add-remove"});
    variant.rule = name == "slide" ? Rule::slide : name == "jump" ? Rule::jump : Rule::add_remove;
  }
  const bool on_lattice = config.find("lattice") != nullptr;
  variant.blocking = read_flag(config, "blocking", !on_lattice);
  if (on_lattice) {
    refuse(config, kEdgeKeys, "does not go with 'lattice', whose cells have no edges");
    refuse(config, {"edges", "graph", "vertices", "positions", "labels"},
           "does not go with 'lattice', which is the board");
    if (variant.blocking)
      refuse(config, {"blocking"}, "cannot hold on a lattice, where coins touch");
    variant.touching = 2;
  }
  if (variant.rule != Rule::slide) {
    refuse(config, kEdgeKeys,
           R"(needs rule = "slide": under other rules, no edge carries a token)");
  }
  if (!variant.blocking) {
    refuse(config, {"block_only", "carry_only"},
           "does not go with blocking = false, under which no edge blocks");
  }

  if (variant.rule == Rule::add_remove) {
    refuse(config, {"lattice", "touching"}, R"(does not go with rule = "add-remove")");
    if (config.find("threshold") == nullptr) {
      config.require("rule").fail(
          R"(rule = "add-remove" needs 'threshold', the fewest tokens that may be on the board)");
    }
    variant.threshold = config.require("threshold").integer(0, Graph::kMostVertices);
  } else {
    refuse(config, {"threshold"}, R"(needs rule = "add-remove")");
  }
  if (const Value* touching = config.find("touching")) {
    if (variant.blocking)
      touching->fail("'touching' needs blocking = false, so that tokens may touch");
    variant.touching = touching->integer(1, on_lattice ? 4 : Graph::kMostVertices);
  }
  if (!variant.blocking && variant.rule != Rule::slide && variant.touching == 0) {
    refuse(config, {"blocking"},
           R"(cannot be false here, or the edges would mean nothing; set rule = "slide")");
  }
  return variant;
}

void check_threshold(const Value& config, const Variant& variant) {
  const auto check = [&](const char* which, const std::vector<Colour>& position) {
    const std::size_t tokens = occupied_vertices(position).size();
    if (tokens >= variant.threshold) return;
    config.require("threshold")
        .fail(absl::StrCat("the ", which, " has fewer tokens (", tokens, ") than the threshold of ",
                           variant.threshold));
  };
  if (variant.threshold == 0) return;
  check("start", variant.start);
  if (!variant.goal.partial) check("goal", variant.goal.colours);
}

Variant read_variant(const Value& config, const std::filesystem::path& folder) {
  const std::vector<std::string> keys{
      "puzzle",   "title",    "rule",      "edges",      "graph",      "vertices",
      "start",    "goal",     "one_way",   "block_only", "carry_only", "colour_only",
      "blocking", "touching", "threshold", "partial",    "lattice",    "size",
      "margin",   "anywhere", "positions", "labels",     "output",     "generated"};
  std::vector<std::string> all_keys = keys;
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
  Variant variant = read_move_rules(config, Variant::Rule::slide);
  variant.goal.partial = read_flag(config, "partial", false);
  variant.goal.anywhere = read_flag(config, "anywhere", false);
  read_ends(config, folder, variant);
  check_threshold(config, variant);
  variant.drawing = std::make_shared<const Drawing>(read_drawing(config, *variant.graph));
  return variant;
}

}  // namespace geodesic
