#include "engine/factored/symbolic/distance_diagram.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

namespace geodesic {
namespace {

using Group = std::vector<std::uint32_t>;
using Vector = std::vector<double>;

// The distinct sets of variables that rules name.
std::vector<Group> groups_of(const Factoring& factoring, Runtime& runtime) {
  std::set<Group> groups;
  for (const Rule& rule : factoring.rules) {
    Group group;
    for (const Rule::Test& test : rule.tests) group.push_back(test.variable);
    for (const Rule::Change& change : rule.changes) group.push_back(change.variable);
    runtime.spend(100 + 20 * group.size());
    std::ranges::sort(group);
    if (group.size() > 1) groups.insert(std::move(group));
  }
  return {groups.begin(), groups.end()};
}

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

class Arranger {
 public:
  Arranger(const Factoring& factoring, Runtime& runtime)
      : runtime_(runtime), size_(factoring.ranges.size()), groups_(groups_of(factoring, runtime)) {
    for (const Group& group : groups_) mentions_ += group.size();
  }

  VariableOrder best() const {
    VariableOrder given(size_);
    std::iota(given.begin(), given.end(), 0);
    VariableOrder spectral = given;
    const Vector position = fiedler_vector();
    std::ranges::stable_sort(spectral, {},
                             [&](std::uint32_t variable) { return position[variable]; });
    return total_span(given) <= total_span(spectral) ? given : spectral;
  }

 private:
  // The Laplacian of the groups, each pulling its variables to its mean, made definite.
  Vector pull_on(const Vector& position) const {
    runtime_.spend(2 * mentions_ + 4 * size_);
    const double stiffness = 1 / std::pow(size_ + 1, 2);
    Vector pull(size_);
    for (std::size_t variable = 0; variable < size_; ++variable) {
      pull[variable] = stiffness * position[variable];
    }
    for (const Group& group : groups_) {
      double mean = 0;
      for (const std::uint32_t variable : group) mean += position[variable];
      mean /= group.size();
      for (const std::uint32_t variable : group) pull[variable] += position[variable] - mean;
    }
    return pull;
  }

  // The positions that feel `pull`, by conjugate gradients.
  Vector balance(Vector pull) const {
    Vector position(size_);
    Vector heading = pull;
    double error = dot(pull, pull);
    const double enough = error * 1e-8;
    for (std::size_t round = 0; round < size_ && error > enough; ++round) {
      const Vector response = pull_on(heading);
      const double stride = error / dot(heading, response);
      for (std::size_t variable = 0; variable < size_; ++variable) {
        position[variable] += stride * heading[variable];
        pull[variable] -= stride * response[variable];
      }
      const double before = std::exchange(error, dot(pull, pull));
      for (std::size_t variable = 0; variable < size_; ++variable) {
        heading[variable] = pull[variable] + error / before * heading[variable];
      }
    }
    return position;
  }

  // The smoothest way to lay the variables on a line, by inverse iteration.
  Vector fiedler_vector() const {
    Vector position(size_);
    std::mt19937 random(1);
    for (double& place : position) place = random() / 0x1p32;
    for (int round = 0; round < 12; ++round) {
      const double mean = std::accumulate(position.begin(), position.end(), 0.0) / size_;
      for (double& place : position) place -= mean;
      const double length = std::sqrt(dot(position, position));
      if (length == 0) break;
      for (double& place : position) place /= length;
      position = balance(std::move(position));
    }
    return position;
  }

  std::size_t total_span(const VariableOrder& order) const {
    std::vector<std::size_t> level_of(size_);
    for (std::size_t level = 0; level < size_; ++level) level_of[order[level]] = level;
    std::size_t total = 0;
    for (const Group& group : groups_) {
      const auto [lowest, highest] = std::ranges::minmax(
          group, {}, [&](std::uint32_t variable) { return level_of[variable]; });
      total += level_of[highest] - level_of[lowest];
    }
    return total;
  }

  Runtime& runtime_;
  std::size_t size_;
  std::vector<Group> groups_;
  std::size_t mentions_ = 0;
};

}  // namespace

VariableOrder choose_order(const Factoring& factoring, Runtime& runtime) {
  return Arranger(factoring, runtime).best();
}

}  // namespace geodesic
