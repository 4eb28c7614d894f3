#include "puzzles/families/hanoi/config.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <map>
#include <utility>

#include "puzzles/families/hanoi/referee.h"
#include "puzzles/input/config/value.h"

namespace geodesic {
namespace {

using Disk = Hanoi::Disk;

constexpr std::uint32_t kAnyFace = Hanoi::kMostFaces;

std::optional<std::uint32_t> index_of(const std::string& name,
                                      const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, name);
  if (name.empty() || found == names.end()) return std::nullopt;
  return found - names.begin();
}

std::vector<std::string> colours_and_faces(const Hanoi& hanoi) {
  std::vector<std::string> names = hanoi.colours;
  names.insert(names.end(), hanoi.faces.begin(), hanoi.faces.end());
  std::erase(names, "");
  return names;
}

// Splits at spaces, but not at those within one of the `names`.
std::vector<std::string> words_of_item(const std::string& item,
                                       const std::vector<std::string>& names) {
  const std::string text = item + ' ';
  std::vector<std::string> words;
  for (std::size_t begin = 0, at = 0; at < text.size(); ++at) {
    const auto named = std::ranges::find_if(names, [&](const std::string& name) {
      return text.compare(at, name.size(), name) == 0 &&
             text.find_first_of(" /", at + name.size()) == at + name.size();
    });
    at = named != names.end() ? at + named->size() : text.find_first_of(" /", at);
    if (text[at] == '/') continue;
    if (at > begin) words.push_back(text.substr(begin, at - begin));
    begin = at + 1;
  }
  return words;
}

// Reads `start` or `goal`.
class PositionReader {
 public:
  PositionReader(const Value& config, const Hanoi& hanoi, const std::string& key, Peg by_default)
      : hanoi_(hanoi),
        names_(colours_and_faces(hanoi)),
        key_(key),
        face_value_(config.find(key + "_face")),
        stacks_(hanoi.pegs.size()) {
    const Value* value = config.find(key);
    // A default has no line of its own, but the face that it shows may.
    const Value& whole = value != nullptr ? *value : face_value_ != nullptr ? *face_value_ : config;
    origins_.assign(stacks_.size(), &whole);
    if (value != nullptr && value->kind() == Value::Kind::table) {
      read_table(*value);
    } else if (is_list_of_stacks(value)) {
      read_stacks(*value);
    } else {
      const std::vector<Peg> pegs = read_position(value, by_default, hanoi.sizes, hanoi.pegs);
      for (std::uint32_t size = hanoi.sizes; size-- > 0;) add_size(pegs[size], size, {}, kAnyFace);
    }
    check_every_disk_is_placed(whole);
  }

  // The legal ways to give the disks of a peg a face, of which there is at least one.
  std::vector<Hanoi::Stack> choices(Peg peg) const {
    if (stacks_[peg].empty()) return {{}};
    const auto named =
        std::ranges::find_if(stacks_[peg], [](Disk disk) { return disk.face != kAnyFace; });
    const std::uint32_t by_default = default_face();
    const std::uint32_t wanted = named == stacks_[peg].end() ? by_default : named->face;
    std::vector<Hanoi::Stack> legal;
    for (std::uint32_t face = 0; face < hanoi_.faces.size(); ++face) {
      if (wanted == kAnyFace ? (hanoi_.limits[peg].faces >> face & 1) == 0 : face != wanted) {
        continue;
      }
      Hanoi::Stack stack;
      for (Disk disk : stacks_[peg]) {
        if (disk.face == kAnyFace) disk.face = face;
        if (const auto why = why_misfit(hanoi_, disk, peg, stack)) {
          origins_[peg]->fail(absl::StrCat("the ", key_, " breaks a rule: ", *why));
        }
        stack.push_back(disk);
      }
      legal.push_back(std::move(stack));
    }
    return legal;
  }

 private:
  std::uint32_t default_face() const {
    if (face_value_ == nullptr) return kAnyFace;
    const std::string name = face_value_->name();
    if (const auto face = index_of(name, hanoi_.faces)) return *face;
    std::vector<std::string> names = hanoi_.faces;
    if (key_ == "goal") {
      if (absl::EqualsIgnoreCase(name, "any")) return kAnyFace;
      names.emplace_back("any");
    }
    face_value_->fail("there is no face '" + name + "'" + suggestion(name, names));
  }

  void read_table(const Value& table) {
    for (const Value& entry : table.entries()) {
      const Peg peg = peg_of_key(entry, hanoi_.pegs);
      origins_[peg] = &entry;
      if (entry.kind() != Value::Kind::list) {
        read_item(entry, peg);
        continue;
      }
      for (const Value& item : entry.list("disks")) read_item(item, peg);
    }
  }

  void read_stacks(const Value& list) {
    const std::string expected = absl::StrCat("a stack for each of the ", stacks_.size(), " pegs");
    if (list.list(expected).size() != stacks_.size()) list.fail_expecting(expected);
    for (Peg peg = 0; peg < stacks_.size(); ++peg) {
      origins_[peg] = &list.list(expected)[peg];
      for (const Value& item : origins_[peg]->list(expected)) read_item(item, peg);
    }
  }

  // Some of "SIZES COLOURS FACE".
  void read_item(const Value& item, Peg peg) {
    std::optional<std::string> sizes;
    std::vector<std::uint32_t> colours;
    std::uint32_t face = kAnyFace;
    for (const std::string& word : words_of_item(item.name(), names_)) {
      // "N" is the largest size, unless it names a colour or a face.
      const std::string lower = absl::AsciiStrToLower(word);
      const bool are_sizes =
          !index_of(word, names_) && parse_size(lower.substr(0, lower.find("..")), 0);
      const auto named_face = index_of(word, hanoi_.faces);
      if (are_sizes ? sizes.has_value() : named_face ? face != kAnyFace : !colours.empty()) {
        item.fail("'" + word + "' is one word too many in '" + item.name() +
                  "'; give each disk or run of disks as an item of a list");
      }
      if (are_sizes) {
        sizes = lower;
      } else if (named_face) {
        face = *named_face;
      } else {
        colours = read_colours(item, word);
      }
    }
    if (sizes && sizes->find("..") == std::string::npos) {
      if (colours.size() != 1 && hanoi_.has_colours()) {
        item.fail("disk '" + item.name() + "' needs one colour, as in '" + *sizes + " " +
                  hanoi_.colours.front() + "'");
      }
      const std::uint32_t size = checked(item, *parse_size(*sizes, hanoi_.sizes));
      stacks_[peg].push_back({size, colours.empty() ? 0 : colours.front(), face});
    } else {
      add_run(item, peg, sizes.value_or("n..1"), colours, face);
    }
    if (stacks_[peg].size() > hanoi_.disks()) {
      item.fail(
          absl::StrCat("the ", key_, " has more than the puzzle's ", hanoi_.disks(), " disks"));
    }
  }

  std::vector<std::uint32_t> read_colours(const Value& item, const std::string& word) const {
    std::vector<std::uint32_t> colours;
    for (const std::string& name : std::vector<std::string>(absl::StrSplit(word, '/'))) {
      const auto colour = index_of(name, hanoi_.colours);
      if (!colour) {
        item.fail("'" + name + "' is not a size, a colour or a face" + suggestion(name, names_));
      }
      colours.push_back(*colour);
    }
    return colours;
  }

  void add_run(const Value& item, Peg peg, const std::string& run,
               const std::vector<std::uint32_t>& colours, std::uint32_t face) {
    const std::pair<std::string, std::string> ends = absl::StrSplit(run, absl::MaxSplits("..", 1));
    const auto first = parse_size(ends.first, hanoi_.sizes);
    const auto last = parse_size(ends.second, hanoi_.sizes);
    if (!last) item.fail("'" + run + "' is not a run of sizes such as 'n..1'");
    // The direction is that for a large n, so that "n-1..1" is empty when n is 1.
    const bool rises =
        parse_size(ends.first, Hanoi::kUnlimited) < parse_size(ends.second, Hanoi::kUnlimited);
    std::size_t turn = 0;
    for (std::int64_t size = *first; rises ? size <= *last : size >= *last;
         size += rises ? 1 : -1) {
      add_size(peg, checked(item, size),
               colours.empty() ? std::nullopt : std::optional(colours[turn++ % colours.size()]),
               face);
    }
  }

  std::uint32_t checked(const Value& item, std::int64_t size) const {
    if (size < 1 || size > hanoi_.sizes) {
      item.fail(absl::StrCat("there is no size ", size, "; 'disks' is ", hanoi_.sizes));
    }
    return size - 1;
  }

  // Every disk of the size, or those of one colour.
  void add_size(Peg peg, std::uint32_t size, std::optional<std::uint32_t> only,
                std::uint32_t face) {
    for (std::uint32_t colour = 0; colour < hanoi_.colours.size(); ++colour) {
      if (only.value_or(colour) != colour) continue;
      stacks_[peg].insert(stacks_[peg].end(), hanoi_.copies, {size, colour, face});
    }
  }

  void check_every_disk_is_placed(const Value& whole) const {
    std::map<Disk, std::uint32_t> placed;
    for (const Hanoi::Stack& stack : stacks_) {
      for (const Disk disk : stack) ++placed[{disk.size, disk.colour, 0}];
    }
    for (std::uint32_t size = 0; size < hanoi_.sizes; ++size) {
      for (std::uint32_t colour = 0; colour < hanoi_.colours.size(); ++colour) {
        const std::uint32_t count = placed[{size, colour, 0}];
        if (count == hanoi_.copies) continue;
        whole.fail(absl::StrCat("the ", key_, " has ", count, " of disk ", size + 1,
                                hanoi_.has_colours() ? " " : "", hanoi_.colours[colour],
                                ", but the puzzle has ", hanoi_.copies));
      }
    }
  }

  const Hanoi& hanoi_;
  std::vector<std::string> names_;
  std::string key_;
  const Value* face_value_;
  Hanoi::Stacks stacks_;
  std::vector<const Value*> origins_;  // by peg: what to blame
};

}  // namespace

std::optional<std::int64_t> parse_size(std::string_view text, std::int64_t sizes) {
  if (text == "n") return sizes;
  const bool from_largest = text.starts_with("n-");
  const std::string digits(text.substr(from_largest ? 2 : 0));
  std::int32_t number = 0;
  if (!std::ranges::all_of(digits, absl::ascii_isdigit) || !absl::SimpleAtoi(digits, &number)) {
    return std::nullopt;
  }
  return from_largest ? sizes - number : number;
}

void read_ends(const Value& config, Hanoi& hanoi) {
  const Peg pegs = hanoi.pegs.size();
  const PositionReader start(config, hanoi, "start", 0);
  for (Peg peg = 0; peg < pegs; ++peg) hanoi.start.push_back(start.choices(peg).front());

  const Value* any = config.find("goal");
  if (any != nullptr && any->kind() == Value::Kind::text &&
      absl::EqualsIgnoreCase(any->name(), "any") && !index_of(any->name(), hanoi.pegs)) {
    if (!hanoi.is_plain()) any->fail(R"(goal = "any" is for a plain tower; name a peg)");
    hanoi.goals.assign(pegs, Hanoi::Stacks(pegs));
    for (Peg peg = 0; peg < pegs; ++peg) {
      for (std::uint32_t size = hanoi.sizes; size-- > 0;)
        hanoi.goals[peg][peg].push_back({size, 0, 0});
    }
    return;
  }
  const PositionReader goal(config, hanoi, "goal", pegs - 1);
  hanoi.goals = {{}};
  for (Peg peg = 0; peg < pegs; ++peg) {
    const std::vector<Hanoi::Stack> choices = goal.choices(peg);
    if (hanoi.goals.size() * choices.size() > Hanoi::kMostGoals) {
      config.require("goal").fail(absl::StrCat("the goal leaves more than ", Hanoi::kMostGoals,
                                               " choices of faces open; name some"));
    }
    for (const Hanoi::Stacks& begun : std::exchange(hanoi.goals, {})) {
      for (const Hanoi::Stack& stack : choices) hanoi.goals.emplace_back(begun).push_back(stack);
    }
  }
}

}  // namespace geodesic
