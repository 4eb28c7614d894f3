#include "engine/store/layer_store.h"

#include <algorithm>

namespace geodesic {
namespace {

// Work worth handing to another thread: some tens of microseconds.
constexpr double kPieceEffort = 8192;

constexpr std::size_t kIndexStepBytes = 1 << 16;

}  // namespace

LayerStore::LayerStore(Runtime& runtime, std::size_t words)
    : runtime_(runtime), words_(words), index_memory_(runtime.memory()) {
  for (int thread = 0; thread < runtime.threads(); ++thread) {
    logs_.push_back(std::make_unique<StateLog>(runtime.memory(), words));
  }
}

std::uint64_t LayerStore::close_layer(int writers) {
  Layer layer{first_run_ + runs_.size(), 0, 0};
  for (int thread = 0; thread < writers; ++thread) {
    logs_[thread]->cut(first_depth_ + layers_.size(), [&](StateBatch run) {
      runs_.push_back(run);
      ++layer.runs;
      layer.states += run.size() / words_;
    });
  }
  last_writers_ = writers;
  layers_.push_back(layer);
  history_bytes_ += history_bytes_of(layer.states, words_);
  const std::size_t bytes = runs_.size() * sizeof(StateBatch) + layers_.size() * sizeof(Layer);
  if (bytes > index_memory_.bytes()) index_memory_.resize(bytes + kIndexStepBytes);
  return layer.states;
}

void LayerStore::forget_before(std::uint64_t depth) {
  for (; first_depth_ < depth; ++first_depth_) {
    for (std::uint64_t run = 0; run < layers_.front().runs; ++run) runs_.pop_front();
    first_run_ += layers_.front().runs;
    layers_.pop_front();
  }
  for (int thread = 0; thread < last_writers_; ++thread) logs_[thread]->forget_before(depth);
}

bool LayerStore::is_shared(std::uint64_t depth, double effort) const {
  return size(depth) > 1 && size(depth) * effort >= 2 * kPieceEffort;
}

int LayerStore::threads_for(std::uint64_t depth, double effort) const {
  return is_shared(depth, effort) ? runtime_.threads() : 1;
}

void LayerStore::scan(std::uint64_t depth, double effort,
                      absl::FunctionRef<void(StateBatch, int)> visit) const {
  const Layer& layer = layers_[depth - first_depth_];
  const std::uint64_t first = layer.first_run - first_run_;
  if (!is_shared(depth, effort)) {
    for (std::uint64_t run = 0; run < layer.runs; ++run) visit(runs_[first + run], 0);
    return;
  }
  // Every run is cut into equally many pieces, so no list of them has to be built.
  const double per_run = static_cast<double>(layer.states) / layer.runs;
  const auto pieces = static_cast<std::size_t>(per_run * std::min(1.0, effort / kPieceEffort)) + 1;
  runtime_.parallel_for(layer.runs * pieces, [&](std::size_t index, int thread) {
    runtime_.poll();
    const StateBatch run = runs_[first + index / pieces];
    const std::size_t states = run.size() / words_;
    const std::size_t begin = states * (index % pieces) / pieces;
    const std::size_t end = states * (index % pieces + 1) / pieces;
    if (begin != end) visit(run.subspan(begin * words_, (end - begin) * words_), thread);
  });
}

}  // namespace geodesic
