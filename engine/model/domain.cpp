#include "engine/model/domain.h"

namespace geodesic {

std::vector<State> Domain::neighbours(StateView state, Direction direction) const {
  std::vector<State> found;
  Children children(words(), [&](StateBatch batch) {
    for_each_state(batch, words(), [&](StateView child) { found.push_back(to_state(child)); });
  });
  expand(state, direction, children);
  children.flush();
  return found;
}

}  // namespace geodesic
