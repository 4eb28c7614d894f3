#include "engine/model/relabelling.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace geodesic {
namespace {

// Each refusal costs as much as listing a whole group.
constexpr int kMostRefusals = 8;

Relabelling identity_for(std::span<const Relabelling> generators) {
  Relabelling identity;
  for (const auto& [variables, values] : generators) {
    identity.variables.resize(std::max(identity.variables.size(), variables.size()));
    identity.values.resize(std::max(identity.values.size(), values.size()));
  }
  std::iota(identity.variables.begin(), identity.variables.end(), 0);
  std::iota(identity.values.begin(), identity.values.end(), 0);
  return identity;
}

Relabelling compose(Relabelling first, const Relabelling& second) {
  for (std::uint32_t& variable : first.variables) variable = second.variable(variable);
  for (std::uint32_t& value : first.values) value = second.value(value);
  return first;
}

class Closure {
 public:
  explicit Closure(const Relabelling& identity) { add(identity); }

  // Dimino's algorithm: the larger group is a union of cosets of the smaller. Returns false, and
  // changes nothing, if it would be too large.
  bool extend(const Relabelling& generator, std::size_t most_elements) {
    if (contains(compose(elements_.front(), generator))) return true;
    const std::size_t order = elements_.size();
    generators_.push_back(generator);
    for (std::size_t coset = 0; coset < elements_.size(); coset += order) {
      for (const Relabelling& step : generators_) {
        if (contains(compose(elements_[coset], step))) continue;
        if (elements_.size() + order > most_elements) {
          shrink_to(order);
          generators_.pop_back();
          return false;
        }
        for (std::size_t at = coset; at < coset + order; ++at) add(compose(elements_[at], step));
      }
    }
    return true;
  }

  const std::vector<Relabelling>& elements() const { return elements_; }

 private:
  using Key = std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>>;

  static Key key_of(const Relabelling& element) { return {element.variables, element.values}; }

  bool contains(const Relabelling& element) const { return known_.contains(key_of(element)); }

  void add(Relabelling element) {
    known_.insert(key_of(element));
    elements_.push_back(std::move(element));
  }

  void shrink_to(std::size_t order) {
    for (; elements_.size() > order; elements_.pop_back()) known_.erase(key_of(elements_.back()));
  }

  std::vector<Relabelling> generators_;
  std::vector<Relabelling> elements_;
  absl::flat_hash_set<Key> known_;
};

}  // namespace

std::vector<Relabelling> list_group(std::span<const Relabelling> generators,
                                    std::size_t most_elements) {
  Closure group(identity_for(generators));
  int refusals = 0;
  for (const Relabelling& generator : generators) {
    if (2 * group.elements().size() > most_elements || refusals == kMostRefusals) break;
    if (!group.extend(generator, most_elements)) ++refusals;
  }
  return group.elements();
}

}  // namespace geodesic
