#pragma once

#include <cmath>

namespace geodesic {

// As on a screen: x to the right, y down.
struct Point {
  double x = 0, y = 0;

  double length() const { return std::hypot(x, y); }

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

// A quadratic Bézier curve.
struct Curve {
  Point begin, control, end;

  Point at(double t) const {
    return begin * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) + end * (t * t);
  }
};

}  // namespace geodesic
