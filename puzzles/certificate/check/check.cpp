#include "puzzles/certificate/check/check.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>

#include <deque>

#include "puzzles/families/hanoi/referee.h"

namespace geodesic {
namespace {

// The start is listed, every move from a listed position leads to one, and none is a goal.
bool follow_closed_set(const nlohmann::json& step, const Claim& claim) {
  const nlohmann::json& listed = step.at("positions");
  absl::flat_hash_set<std::string> unmet(listed.begin(), listed.end());
  absl::flat_hash_set<std::string> met;
  std::deque<std::unique_ptr<Referee>> waiting;
  const auto meet = [&](const Referee& referee) {
    insist(!referee.at_goal(), "the start reaches a goal");
    const std::string position = referee.position();
    if (!met.insert(position).second) return;
    insist(unmet.erase(position) == 1, "a position that the start reaches is not listed");
    waiting.push_back(referee.copy());
  };
  for (meet(*claim.referee()); !waiting.empty(); waiting.pop_front()) {
    claim.poll();
    waiting.front()->for_each_next(meet);
  }
  return true;
}

// Taking disks away makes no move of the others illegal, once they may touch any colour.
void keep_one_size(const nlohmann::json& step, Claim& claim) {
  auto* const hanoi = std::any_cast<Hanoi>(&claim.model);
  insist(hanoi != nullptr, "the puzzle has no disks");
  const auto strip = [size = step.at("size").get<std::uint32_t>()](Hanoi::Stacks& stacks) {
    for (Hanoi::Stack& stack : stacks)
      std::erase_if(stack, [&](Hanoi::Disk disk) { return disk.size + 1 != size; });
  };
  strip(hanoi->start);
  std::ranges::for_each(hanoi->goals, strip);
  hanoi->rainbow = 0;
}

// Copying a value takes stack for each level of it.
nlohmann::json parse_step(std::string_view line) {
  return nlohmann::json::parse(line, [](int depth, auto /*event*/, const auto& /*value*/) {
    insist(depth < 8, "that is not a step");
    return true;
  });
}

}  // namespace

std::unique_ptr<Referee> Claim::referee() const {
  if (const auto* hanoi = std::any_cast<Hanoi>(&model)) return make_referee(*hanoi);
  return tokens ? make_referee(*tokens) : puzzle->referee();
}

bool Claim::follow(const nlohmann::json& step) {
  const std::string kind = step.at("step");
  if (kind == "closed") return follow_closed_set(step, *this);
  if (kind == "parity") return follow_parity(step, *this);
  if (kind == "group") return follow_group(step, *this);
  if (kind != "size") return follow_for_tokens(step, *this);
  keep_one_size(step, *this);
  return false;
}

// FNV-1a.
std::uint64_t add_to_seal(std::uint64_t seal, std::string_view text) {
  for (const unsigned char byte : text) seal = (seal ^ byte) * 0x100000001b3;
  return seal;
}

std::optional<std::string> check_certificate(TextFile& file, Claim claim,
                                             const std::string& identity) {
  std::uint64_t seal = add_to_seal(kFirstSeal, identity);
  try {
    insist(file.next_line() == kCertificateHeading, "it is of an unknown format");
    insist(file.next_line() == absl::StrCat("puzzle ", absl::Hex(seal)),
           "it is for another puzzle");
    for (bool is_shown = false; !is_shown;) {
      const std::optional<std::string_view> line = file.next_line();
      insist(line && line->starts_with('{'), "its steps end before the proof does");
      seal = add_to_seal(seal, *line);
      is_shown = claim.follow(parse_step(*line));
    }
    insist(file.next_line() == absl::StrCat("end ", absl::Hex(seal)) && !file.next_line(),
           "it is damaged");
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return absl::StrCat("the certificate fails at line ", file.line(), ": ", refusal.why);
  } catch (const nlohmann::json::exception&) {
    return absl::StrCat("the certificate fails at line ", file.line(), ": that is not a step");
  }
}

}  // namespace geodesic
