#include "puzzles/families/tokens/dense/zone.h"

#include <algorithm>

#include "engine/model/errors.h"

namespace geodesic {

std::optional<Mixes> Mixes::within(const std::vector<Colour>& position, Colour colours) {
  constexpr std::uint64_t kMostMixes = 1 << 12;
  Mixes mixes;
  mixes.units_ = {1, 1};
  for (Colour colour = 1; colour < colours; ++colour) {
    mixes.units_.push_back(mixes.units_.back() * (std::ranges::count(position, colour) + 1));
    if (mixes.units_.back() > kMostMixes) return std::nullopt;
  }
  return mixes;
}

bool Mixes::fit_together(Mix first, Mix second) const {
  for (Colour colour = 1; colour < colours(); ++colour) {
    if (count(first, colour) + count(second, colour) > count(all(), colour)) return false;
  }
  return true;
}

ZonePlacements::ZonePlacements(const Graph& graph, const std::vector<Zone>& zones, Zone zone,
                               const Mixes& mixes)
    : mixes_(mixes),
      bits_(std::bit_width(mixes.colours() - 1)),
      beside_(graph.vertices()),
      by_mix_(mixes.all() + 1) {
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    if (zones[vertex] != zone) continue;
    for (const Vertex next : graph.neighbours(vertex))
      beside_[next] |= Word{1} << vertices_.size() % 64;
    vertices_.push_back(vertex);
  }
}

bool ZonePlacements::list(Runtime& runtime) {
  runtime_ = &runtime;
  memory_ = Reservation(runtime.memory());
  return vertices_.size() <= 64 && vertices_.size() * bits_ <= 128 && list_from(0, {0, 0}, 0);
}

bool ZonePlacements::list_from(std::uint32_t first, Placement placement, Mix mix) {
  constexpr std::size_t kMostPlacements = 4'000'000;
  constexpr std::size_t kBytesForEach = 128;
  if (numbers_.size() == kMostPlacements) return false;
  if (numbers_.size() % 1024 == 0) memory_.resize(kBytesForEach * (numbers_.size() + 1024));
  runtime_->spend(150);
  numbers_[placement.code] = by_mix_[mix].size();
  by_mix_[mix].push_back(placement);
  for (Colour colour = 1; colour < mixes_.colours(); ++colour) {
    for (std::uint32_t vertex = first; mixes_.has_room(mix, colour) && vertex < vertices_.size();
         ++vertex) {
      if ((beside(vertices_[vertex]) & placement.taken) != 0) continue;
      const Placement more{placement.code | token(colour, vertex),
                           placement.taken | Word{1} << vertex};
      if (!list_from(vertex + 1, more, mix + mixes_.one(colour))) return false;
    }
  }
  return true;
}

std::pair<Mix, std::uint32_t> ZonePlacements::find(const Layout& layout, StateView state) const {
  Code code = 0;
  Mix mix = 0;
  for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
    const Colour colour = layout.get(state, vertices_[vertex]);
    code |= token(colour, vertex);
    if (colour != Tokens::kEmpty) mix += mixes_.one(colour);
  }
  const auto found = numbers_.find(code);
  if (found == numbers_.end())
    throw InputError("the start and the goal must be legal, and have the same tokens");
  return {mix, found->second};
}

void ZonePlacements::write(Code code, const Layout& layout, State& state) const {
  for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex)
    layout.set(state, vertices_[vertex], colour_on(code, vertex));
}

}  // namespace geodesic
