#include <nlohmann/json.hpp>

#include "puzzles/certificate/check/facelets.h"

namespace geodesic {

// Each listed element is filed under the first point that it moves, and where to. An element
// *sifts* if undoing such ones, point by point, leaves nothing. If every product of two listed
// elements sifts, those that sift are a group (Furst, Hopcroft and Luks).
bool follow_group(const nlohmann::json& step, const Claim& claim) {
  const auto* const puzzle = std::any_cast<Permutations>(&claim.model);
  insist(puzzle != nullptr, "the step does not apply to this puzzle");
  const auto places = step.at("places").get<std::vector<std::size_t>>();
  const Facelets facelets(*puzzle, places);
  for (const Turn& move : puzzle->moves) {
    for (const std::size_t place : places)
      insist(std::ranges::count(places, move.sources[place]) != 0, "a move leaves the places");
  }
  const auto value_in = [](const Permutations::Position& position) {
    return [&position](std::size_t place) { return position[place].value; };
  };
  if (!std::ranges::is_permutation(places, places, {}, value_in(puzzle->start),
                                   value_in(puzzle->goal)))
    return true;

  const GroupElement identity = identity_on(facelets.size());
  const auto elements = step.at("elements").get<std::vector<GroupElement>>();
  insist(elements.size() <= kMostGroupElements, "there are too many elements");
  const auto first_move_of = [&](const GroupElement& element) {
    const auto [point, image] = std::ranges::mismatch(identity, element);
    return point == identity.end() ? std::nullopt : std::optional(std::pair(*point, *image));
  };
  std::map<std::optional<std::pair<std::uint16_t, std::uint16_t>>, GroupElement> inverses;
  for (const GroupElement& element : elements) {
    insist(std::ranges::is_permutation(element, identity) && element != identity &&
               inverses.emplace(first_move_of(element), inverse_of(element)).second,
           "an element is no permutation, or has no place of its own");
  }
  const auto sifts = [&](GroupElement element) {
    for (auto step_back = inverses.begin();
         (step_back = inverses.find(first_move_of(element))) != inverses.end();)
      element = product(std::move(element), step_back->second);
    return element == identity;
  };
  for (const GroupElement& first : elements) {
    claim.poll();
    for (const GroupElement& second : elements)
      insist(sifts(product(first, second)), "the elements make no group");
  }
  for (const Turn& move : puzzle->moves)
    insist(sifts(facelets.of(move)), "a move is not in the group");
  insist(!sifts(facelets.to_goal()), "the goal is in the group");
  return true;
}

}  // namespace geodesic
