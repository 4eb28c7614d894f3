#include <geodesic/engine.h>

#include <array>
#include <iostream>

using namespace geodesic;

// Cells are numbered row by row. Each holds the shape whose top left corner lies on it, if any.
constexpr int kColumns = 4, kRows = 5, kCells = kColumns * kRows;
enum Shape : std::uint32_t { none, small, tall, wide, large };
constexpr std::array kWidth{0, 1, 1, 2, 2}, kHeight{0, 1, 2, 1, 2};

// A bit for each cell that a piece covers, or zero if it is not on the board.
std::uint32_t cover(std::uint32_t shape, int row, int column) {
  const int width = kWidth[shape], height = kHeight[shape];
  if (row < 0 || column < 0 || row + height > kRows || column + width > kColumns) return 0;
  const std::uint32_t line = ((1U << width) - 1) << (row * kColumns + column);
  return height == 2 ? line | line << kColumns : line;
}

class Klotski : public Domain {
 public:
  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return true; }
  double state_bound() const override { return layout_.combinations(); }

  void expand(StateBatch states, Direction /*same both ways*/, Children& children) const override {
    for_each_state(states, words(), [&](StateView state) { add_slides(state, children); });
  }

 private:
  void add_slides(StateView state, Children& children) const {
    std::uint32_t taken = 0;
    for (int cell = 0; cell < kCells; ++cell) {
      taken |= cover(layout_.get(state, cell), cell / kColumns, cell % kColumns);
    }
    for (int cell = 0; cell < kCells; ++cell) {
      const std::uint32_t shape = layout_.get(state, cell);
      const int row = cell / kColumns, column = cell % kColumns;
      const std::uint32_t others = taken & ~cover(shape, row, column);
      for (const auto& [down, right] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        const std::uint32_t needed = cover(shape, row + down, column + right);
        if (needed == 0 || (needed & others) != 0) continue;
        const std::span<Word> child = children.add(state);
        layout_.set(child, cell, none);
        layout_.set(child, cell + down * kColumns + right, shape);
      }
    }
  }

  Layout layout_{kCells, large + 1};
};

int main() {
  const auto klotski = std::make_shared<const Klotski>();
  const Layout& layout = klotski->layout();
  const std::vector<std::uint32_t> corners{tall,  large, none,  tall,    // A B B C
                                           none,  none,  none,  none,    // A B B C
                                           tall,  wide,  none,  tall,    // D E E F
                                           none,  small, small, none,    // D G H F
                                           small, none,  none,  small};  // I . . J
  const Problem problem{
      .domain = klotski, .start = layout.pack(corners), .is_goal = [&](StateView state) {
        return layout.get(state, 3 * kColumns + 1) == large;
      }};

  Runtime runtime;  // all cores, and most of the memory
  const Outcome census = explore(problem, {}, runtime);
  const Outcome solution = solve(problem, {}, runtime);
  if (census.status != Status::complete || solution.status != Status::solved) return 1;

  std::cout << census.states << " states, " << solution.length << " steps\n";
  solution.path([&](StateView state) {
    for (int cell = 0; cell < kCells; ++cell) {
      std::cout << ".stwL"[layout.get(state, cell)] << (cell % kColumns == kColumns - 1 ? " " : "");
    }
    std::cout << '\n';
  });
}
