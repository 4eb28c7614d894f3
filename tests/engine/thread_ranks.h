#pragma once

#include <array>
#include <deque>
#include <functional>
#include <mutex>
#include <random>
#include <thread>
#include <vector>

#include "engine/cluster/cluster.h"
#include "engine/model/outcome.h"

// Ranks as threads of one process. Their network keeps only the order that it must.

namespace geodesic {

class ThreadNetwork final : public Network {
 public:
  struct Wires {
    explicit Wires(int ranks) : queues(ranks * ranks), undelivered(ranks) {}

    std::mutex mutex;
    std::vector<std::array<std::deque<Parcel>, 2>> queues;  // by receiver, sender and channel
    std::vector<std::size_t> undelivered;
  };

  ThreadNetwork(Wires& wires, int rank) : wires_(wires), rank_(rank), random_(rank) {}

  int rank() const override { return rank_; }
  int ranks() const override { return static_cast<int>(wires_.undelivered.size()); }

  void send(int to, int channel, Parcel parcel) override {
    const std::lock_guard lock(wires_.mutex);
    wires_.queues[to * ranks() + rank_][channel].push_back(std::move(parcel));
    ++wires_.undelivered[rank_];
  }

  std::size_t undelivered() override {
    const std::lock_guard lock(wires_.mutex);
    return wires_.undelivered[rank_];
  }

  std::optional<int> receive(int channel, Parcel& parcel) override {
    std::this_thread::yield();  // as MPI does when ranks outnumber cores
    const std::lock_guard lock(wires_.mutex);
    const int first = static_cast<int>(random_() % ranks());
    for (int step = 0; step < ranks(); ++step) {
      const int from = (first + step) % ranks();
      std::deque<Parcel>& queue = wires_.queues[rank_ * ranks() + from][channel];
      if (queue.empty()) continue;
      parcel = std::move(queue.front());
      queue.pop_front();
      --wires_.undelivered[from];
      return from;
    }
    return std::nullopt;
  }

 private:
  Wires& wires_;
  int rank_;
  std::minstd_rand random_;
};

inline void on_ranks(int ranks, const std::function<void(Cluster&)>& work) {
  ThreadNetwork::Wires wires(ranks);
  std::vector<std::jthread> threads(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    threads[rank] = std::jthread([&, rank] {
      ThreadNetwork network(wires, rank);
      Cluster cluster(network);
      work(cluster);
    });
  }
}

// Each rank's outcome.
inline std::vector<Outcome> search_on_ranks(int ranks,
                                            const std::function<Outcome(Cluster&)>& search) {
  std::vector<Outcome> outcomes(ranks);
  on_ranks(ranks, [&](Cluster& cluster) {
    const Outcome& outcome = outcomes[cluster.rank()] = search(cluster);
    cluster.leave(outcome.limit ? std::make_exception_ptr(LimitReached(*outcome.limit)) : nullptr);
  });
  return outcomes;
}

}  // namespace geodesic
