#include "engine/work/pace.h"

#include <algorithm>

namespace geodesic {
namespace {

constexpr double kShareOfRun = 0.07;
constexpr double kFreeSeconds = 0.01;

// However cheap they are, checkpoints thin out as the run grows, for each leaves files behind.
constexpr double kLeastGapShare = 1.0 / 64;
constexpr double kLongestLeastGap = 60;

// However dear they are, no more work than this is put at risk.
constexpr double kMostSecondsAtRisk = 600;

// From here on, writing takes longer than waiting for the disk to confirm it.
constexpr std::uint64_t kBulkBytes = 4 << 20;

}  // namespace

bool Pace::is_due(double now, double next_step, std::uint64_t bytes) const {
  const double at_risk = now + next_step - last_;
  if (at_risk >= kMostSecondsAtRisk) return true;
  const double cost = seconds_to_sync_ + seconds_per_byte_ * static_cast<double>(bytes);
  return at_risk >= std::min(kLeastGapShare * now, kLongestLeastGap) &&
         spent_ + cost <= kFreeSeconds + kShareOfRun * (now + next_step);
}

void Pace::note_checkpoint(double began, double ended, std::uint64_t bytes) {
  const double cost = ended - began;
  last_ = ended;
  spent_ += cost;
  if (bytes < kBulkBytes) {
    seconds_to_sync_ = cost;
  } else {
    seconds_per_byte_ = cost / static_cast<double>(bytes);
  }
}

}  // namespace geodesic
