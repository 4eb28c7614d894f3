#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "engine/model/outcome.h"
#include "puzzles/scene/point.h"

namespace geodesic {

// The frame that plots share. Both axes start at zero.
class Chart {
 public:
  static constexpr double kLeft = 70;
  static constexpr double kRight = 600;
  static constexpr double kTop = 90;
  static constexpr double kBottom = 390;
  static constexpr double kHeight = 450;

  // The vertical axis is the fewest `step`s that reach `highest`.
  Chart(double widest, double highest, double step);

  Point at(double across, double up) const;

  std::string axes(const std::string& across, const std::string& up,
                   absl::FunctionRef<std::string(double)> level_label) const;

  // A mark under the horizontal axis, and its label unless that is empty.
  std::string tick(double across, const std::string& label) const;

  static std::string document(const std::string& title, const std::string& subtitle,
                              const std::string& content, double room_below = 0);

 private:
  double widest_;
  double step_;
  int steps_;
};

// An SVG chart of the states at each depth. There must be at least one layer.
std::string plot_layers(const Outcome& outcome, const std::string& title);

}  // namespace geodesic
