#include "puzzles/families/hanoi/puzzle.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <span>

#include "puzzles/families/hanoi/arrangements.h"
#include "puzzles/families/hanoi/config.h"

namespace geodesic {
namespace {

using NameList = std::vector<std::string>;

constexpr std::array kVariantKeys{"copies",    "colours",    "colour_pegs", "faces",
                                  "peg_faces", "start_face", "goal_face",   "rainbow",
                                  "size_rule", "bottleneck", "capacity"};

// Colours and faces stand in the description of a stack, so they must not look like anything else
// there. `taken` are the names before this one.
void check_name(const Value& item, const std::string& name, const NameList& taken) {
  if (name.find_first_of("/.") != std::string::npos ||
      parse_size(name.substr(0, name.find(' ')), 0) || name == "any") {
    item.fail(absl::StrCat("'", name,
                           "' cannot name a colour or a face: such a name has no '/' or '.', does "
                           "not begin with a size, and is not 'any'"));
  }
  for (const std::string& other : taken) {
    if (name == other) item.fail("two colours or faces are named '" + name + "'");
    if (name.starts_with(other + ' ') || other.starts_with(name + ' ')) {
      item.fail(absl::StrCat("'", other, "' and '", name,
                             "' cannot both name colours or faces, since one begins the other"));
    }
  }
}

NameList read_names(const Value* value, std::size_t most, NameList taken) {
  if (value == nullptr) return {""};
  const std::string expected = absl::StrCat("a list of 2 to ", most, " names");
  const std::vector<Value>& items = value->list(expected);
  if (items.size() < 2 || items.size() > most) value->fail_expecting(expected);
  NameList names;
  for (const Value& item : items) {
    names.push_back(item.name());
    check_name(item, names.back(), taken);
    taken.push_back(names.back());
  }
  return names;
}

// One name or a list of them, as a bit for each.
std::uint32_t read_set(const Value& value, const NameList& names, const std::string& what) {
  const bool is_list = value.kind() == Value::Kind::list;
  std::uint32_t set = 0;
  for (const Value& item : is_list ? std::span(value.list("")) : std::span(&value, 1)) {
    set |= 1U << number_of(item, item.name(), names, what);
  }
  if (set == 0) value.fail_expecting("at least one " + what);
  return set;
}

void refuse_without(const Value& config, const std::string& key, const std::string& needed) {
  const Value* value = config.find(key);
  if (value != nullptr && config.find(needed) == nullptr) {
    value->fail("'" + key + "' means nothing without '" + needed + "'");
  }
}

bool is_variant(const Value& config) {
  for (const Value* end : {config.find("start"), config.find("goal")}) {
    if (end != nullptr && end->kind() == Value::Kind::table) return true;
  }
  return std::ranges::any_of(kVariantKeys, [&](const char* key) { return config.find(key); });
}

void read_disks(const Value& config, Hanoi& hanoi) {
  hanoi.sizes = is_variant(config) ? config.require("disks").integer(1, Hanoi::kMostSizes)
                                   : read_plain_sizes(config);
  hanoi.colours = read_names(config.find("colours"), Hanoi::kMostOfASize, {});
  hanoi.faces = read_names(config.find("faces"), Hanoi::kMostFaces, hanoi.colours);
  if (const Value* copies = config.find("copies")) {
    hanoi.copies = copies->integer(1, Hanoi::kMostOfASize / hanoi.colours.size());
  }
}

void read_stacking(const Value& config, Hanoi& hanoi) {
  const Value* rule = config.find("size_rule");
  const std::string name = rule == nullptr ? "usual" : rule->keyword({"usual", "strict", "none"});
  if (name == "strict" && hanoi.disks_of_a_size() == 1) {
    rule->fail(R"(size_rule = "strict" means nothing without 'colours' or 'copies': )"
               "no two disks have the same size");
  }
  if (name != "usual") hanoi.tolerance = name == "strict" ? 0 : Hanoi::kUnlimited;
  if (const Value* bottleneck = config.find("bottleneck")) {
    if (name != "usual") {
      bottleneck->fail("'bottleneck' relaxes the usual size rule, but size_rule is \"" + name +
                       '"');
    }
    hanoi.tolerance = bottleneck->integer(1, Hanoi::kMostSizes);
  }
  if (const Value* rainbow = config.find("rainbow")) {
    hanoi.rainbow = rainbow->integer(2, Hanoi::kMostSizes);
  }
}

std::uint32_t read_capacity(const Value& value, std::uint32_t sizes) {
  if (value.kind() == Value::Kind::integer) return value.integer(1, Hanoi::kUnlimited);
  const std::string text =
      value.kind() == Value::Kind::text ? absl::AsciiStrToLower(value.name()) : "";
  const auto capacity = text.starts_with('n') ? parse_size(text, sizes) : std::nullopt;
  if (!capacity) value.fail_expecting(R"(a number of disks, such as 2, "n" or "n-1")");
  return std::max<std::int64_t>(*capacity, 1);
}

void read_capacities(const Value& value, Hanoi& hanoi) {
  if (value.kind() == Value::Kind::table) {
    for (const Value& entry : value.entries()) {
      hanoi.limits[peg_of_key(entry, hanoi.pegs)].capacity = read_capacity(entry, hanoi.sizes);
    }
    return;
  }
  const bool is_list = value.kind() == Value::Kind::list;
  if (is_list && value.list("").size() != hanoi.pegs.size()) {
    value.fail_expecting(absl::StrCat("a number for each of the ", hanoi.pegs.size(), " pegs"));
  }
  for (Peg peg = 0; peg < hanoi.pegs.size(); ++peg) {
    hanoi.limits[peg].capacity = read_capacity(is_list ? value.list("")[peg] : value, hanoi.sizes);
  }
}

void read_limits(const Value& config, Hanoi& hanoi) {
  hanoi.limits.resize(hanoi.pegs.size());
  if (const Value* capacity = config.find("capacity")) read_capacities(*capacity, hanoi);
  if (const Value* table = config.find("peg_faces")) {
    for (const Value& entry : table->entries()) {
      hanoi.limits[peg_of_key(entry, hanoi.pegs)].faces = read_set(entry, hanoi.faces, "face");
    }
  }
  if (const Value* table = config.find("colour_pegs")) {
    for (const Value& entry : table->entries()) {
      const std::uint32_t colour = number_of(entry, entry.key_as_name(), hanoi.colours, "colour");
      const std::uint32_t pegs = read_set(entry, hanoi.pegs, "peg");
      for (Peg peg = 0; peg < hanoi.pegs.size(); ++peg) {
        if ((pegs >> peg & 1) == 0) hanoi.limits[peg].colours &= ~(1U << colour);
      }
    }
  }
}

}  // namespace

Hanoi read_hanoi(const Value& config) {
  NameList keys{"puzzle", "title", "description", "disks",  "pegs",
                "arcs",   "start", "goal",        "output", "generated"};
  keys.insert(keys.end(), kVariantKeys.begin(), kVariantKeys.end());
  config.allow_only(keys);
  refuse_without(config, "colour_pegs", "colours");
  for (const char* key : {"peg_faces", "start_face", "goal_face"}) {
    refuse_without(config, key, "faces");
  }
  Hanoi hanoi;
  hanoi.pegs = read_pegs(config.find("pegs"));
  hanoi.arcs = read_arcs(config.find("arcs"), hanoi.pegs);
  read_disks(config, hanoi);
  read_stacking(config, hanoi);
  read_limits(config, hanoi);
  read_ends(config, hanoi);
  if (!Arrangements::are_few(hanoi)) {
    const Value* cause = config.find(hanoi.has_colours() ? "colours" : "copies");
    (cause != nullptr ? *cause : config.require("disks"))
        .fail(absl::StrCat("the disks of one size can lie in more than ", Arrangements::kMost,
                           " ways, which is the limit; use fewer of them, or fewer pegs"));
  }
  return hanoi;
}

}  // namespace geodesic
