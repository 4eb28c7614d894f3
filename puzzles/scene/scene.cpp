#include "puzzles/scene/scene.h"

#include <absl/strings/str_cat.h>

#include "engine/model/errors.h"

namespace geodesic {

void check_drawable(std::size_t count, std::size_t most, const std::string& things) {
  if (count <= most) return;
  throw InputError(absl::StrCat("too large to draw: the puzzle has ", count, " ", things,
                                ", and the limit is ", most));
}

}  // namespace geodesic
