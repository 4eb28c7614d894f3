#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/model/errors.h"
#include "puzzles/scene/scene.h"

namespace geodesic {
namespace {

struct NamedColour {
  const char* name;
  const char* code;
};

// In the order in which other names take them.
constexpr auto kPalette = std::to_array<NamedColour>({{"gold", "#f2b134"},
                                                      {"blue", "#5b9cf0"},
                                                      {"red", "#f0665e"},
                                                      {"green", "#52bd7c"},
                                                      {"purple", "#ae8bea"},
                                                      {"orange", "#f78f40"},
                                                      {"teal", "#3fc1c0"},
                                                      {"pink", "#f59ac4"},
                                                      {"brown", "#b58660"},
                                                      {"yellow", "#f7d84b"},
                                                      {"silver", "#c5cad3"},
                                                      {"grey", "#989ea8"},
                                                      {"gray", "#989ea9"},
                                                      {"black", "#30343c"},
                                                      {"white", "#fafafa"}});
constexpr std::size_t kBrightColours = 9;

constexpr std::array kRainbow{0xf0766b, 0xf5a254, 0xf3cd5b, 0x84c98a, 0x58c0c4, 0x6fa3ee, 0xa890ea};

}  // namespace

void check_drawable(std::size_t count, std::size_t most, const std::string& things) {
  if (count <= most) return;
  throw InputError(absl::StrCat("too large to draw: the puzzle has ", count, " ", things,
                                ", and the limit is ", most));
}

std::vector<std::string> spoken_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const Scene::Place& place : scene.places) {
    if (place.shape != Scene::Place::Shape::circle) {
      names.push_back(place.name);
      continue;
    }
    std::vector<Point> others;
    for (const Scene::Place& other : scene.places) {
      if (&other != &place && other.label == place.label) others.push_back(other.at - place.at);
    }
    const std::string label = place.label.empty() ? "blank circle" : place.label;
    if (others.empty()) {
      names.push_back(place.label.empty() ? "the " + label : label);
    } else if (const auto [x, y] = others.front(); others.size() == 1) {
      const char* across = x > 0 ? "left" : "right";
      const char* down = y > 0 ? "upper" : "lower";
      names.push_back(absl::StrCat("the ", std::abs(x) >= std::abs(y) ? across : down, " ", label));
    } else {
      const auto is_before = [](Point off) {
        return std::pair(off.x, off.y) < std::pair(0.0, 0.0);
      };
      names.push_back(absl::StrCat(label, " (", 1 + std::ranges::count_if(others, is_before),
                                   " of ", others.size() + 1, " from the left)"));
    }
  }
  return names;
}

std::string rainbow_colour(double fraction) {
  const double along = fraction * (kRainbow.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(along), kRainbow.size() - 2);
  const auto channel = [&](int shift) {
    return std::lround(std::lerp(kRainbow[stop] >> shift & 0xff, kRainbow[stop + 1] >> shift & 0xff,
                                 along - stop));
  };
  return absl::StrFormat("#%02x%02x%02x", channel(16), channel(8), channel(0));
}

std::vector<std::string> colours_named(const std::vector<std::string>& names) {
  std::vector<std::string> colours(names.size());
  const auto take = [&](std::size_t index, const char* code) {
    if (colours[index].empty() && std::ranges::count(colours, code) == 0) colours[index] = code;
  };
  for (std::size_t index = 0; index < names.size(); ++index) {
    for (const auto& [name, code] : kPalette) {
      if (absl::AsciiStrToLower(names[index]) == name) take(index, code);
    }
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    for (std::size_t next = 0; next < kBrightColours; ++next) take(index, kPalette[next].code);
    if (colours[index].empty()) colours[index] = rainbow_colour(1.0 * index / names.size());
  }
  return colours;
}

}  // namespace geodesic
