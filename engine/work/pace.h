#pragma once

#include <cstdint>

namespace geodesic {

// Says when to take a checkpoint, so that they cost a small share of a run. Times are in seconds
// since the run began.
class Pace {
 public:
  // `next_step` is about how long it will be until the next chance, and `bytes` is what it writes.
  bool is_due(double now, double next_step, std::uint64_t bytes) const;

  void note_checkpoint(double began, double ended, std::uint64_t bytes);

 private:
  double last_ = 0;
  double spent_ = 0;

  // Guesses, until a checkpoint has been timed.
  double seconds_to_sync_ = 0.002;
  double seconds_per_byte_ = 2e-9;
};

}  // namespace geodesic
