#include "engine/cluster/cluster.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <stdexcept>
#include <thread>
#include <utility>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

using namespace std::chrono_literals;

// A long wait sleeps, for a small share of what it has lasted. A short one spins, and must outlast
// another rank's waking, or they would put each other to sleep in every round.
class Backoff {
 public:
  void wait() const {
    const auto waited = Clock::now() - began_;
    if (waited > 2ms) std::this_thread::sleep_for(std::min<Clock::duration>(waited / 16, 10ms));
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point began_ = Clock::now();
};

// Why a rank leaves. A farewell is a limit or a message, and then one of these.
enum class Cause : std::uint64_t { limit, bad_input, failure };

Parcel farewell_for(const std::exception_ptr& cause, int rank) {
  const auto saying = [rank](Cause kind, const char* message) {
    Parcel farewell = parcel_of(absl::StrCat("rank ", rank, ": ", message));
    farewell.push_back(static_cast<std::uint64_t>(kind));
    return farewell;
  };
  const auto at = [](Limit limit) {
    return Parcel{static_cast<std::uint64_t>(limit), static_cast<std::uint64_t>(Cause::limit)};
  };
  try {
    if (cause) std::rethrow_exception(cause);
    return saying(Cause::failure, "it ended while others still searched");
  } catch (const LimitReached& reached) {
    return at(reached.limit());
  } catch (const std::bad_alloc&) {
    return at(Limit::memory);
  } catch (const InputError& error) {
    return saying(Cause::bad_input, error.what());
  } catch (const std::exception& error) {
    return saying(Cause::failure, error.what());
  }
}

[[noreturn]] void throw_for(const Parcel& farewell) {
  const auto cause = static_cast<Cause>(farewell.back());
  if (cause == Cause::limit) throw LimitReached(static_cast<Limit>(farewell.front()));
  if (cause == Cause::bad_input) throw InputError(text_of(farewell));
  throw std::runtime_error(text_of(farewell));
}

}  // namespace

Cluster::Cluster(Network& network)
    : network_(network), rank_(network.rank()), ranks_(network.ranks()) {}

std::vector<Parcel> Cluster::share(const Parcel& mine) {
  std::vector<Parcel> all(ranks_, mine);
  send_last(all);
  receive_until([&] { return is_round_over(); },
                [&](int from, Parcel& parcel) { all[from] = parcel; });
  end_round();
  return all;
}

Parcel Cluster::sum(const Parcel& mine) {
  Parcel sums(mine.size());
  for (const Parcel& each : share(mine)) {
    for (std::size_t index = 0; index < sums.size(); ++index) sums[index] += each.at(index);
  }
  return sums;
}

std::uint64_t Cluster::least(std::uint64_t mine) { return std::ranges::min(share({mine})).at(0); }

void Cluster::send(int to, Parcel parcel, Take take) {
  receive_until([&] { return queued_ + undelivered_ < kMostUndelivered; },
                [&](int, Parcel& come) { take(come); });
  {
    const std::lock_guard lock(queue_mutex_);
    queue_.emplace_back(to, std::move(parcel));
    ++queued_;
  }
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) post_queued();
}

void Cluster::receive(Take take) {
  while (receive_one([&](int, Parcel& parcel) { take(parcel); })) throw_if_left();
}

void Cluster::send_last(std::vector<Parcel> parcels) {
  throw_if_left();
  if (has_sent_last_) throw std::logic_error("a rank began a round before it had ended one");
  post_last(std::move(parcels), Mark::last);
}

void Cluster::receive_rest(Take take) {
  receive_until([&] { return is_round_over(); }, [&](int, Parcel& parcel) { take(parcel); });
}

void Cluster::end_round() {
  channel_ = 1 - channel_;
  has_sent_last_ = false;
  lasts_received_ = 0;
}

void Cluster::leave(const std::exception_ptr& cause) {
  // If this rank's last parcels are out already, its farewell has to wait for the next round.
  do {
    if (!has_sent_last_) {
      if (!has_farewell_.exchange(true)) farewell_ = farewell_for(cause, rank_);
      post_last(std::vector<Parcel>(ranks_, farewell_), Mark::leaving);
    }
    for (const Backoff backoff; !is_round_over();) {
      if (!receive_one([](int, Parcel&) {})) backoff.wait();
    }
    end_round();
  } while (!has_farewell_);
  has_farewell_ = false;
}

void Cluster::post(int to, Parcel parcel, Mark mark) {
  parcel.push_back(static_cast<std::uint64_t>(mark));
  bytes_sent_ += parcel.size() * sizeof(std::uint64_t);
  network_.send(to, channel_, std::move(parcel));
}

void Cluster::post_queued() {
  if (queued_ != 0) {
    std::unique_lock lock(queue_mutex_);
    auto parcels = std::exchange(queue_, {});
    lock.unlock();
    undelivered_ += parcels.size();
    queued_ -= parcels.size();
    for (auto& [to, parcel] : parcels) post(to, std::move(parcel), Mark::more);
  }
  undelivered_ = network_.undelivered();
}

// Half of a round of last parcels cannot be taken back, so a failure here ends the process.
void Cluster::post_last(std::vector<Parcel> parcels, Mark mark) noexcept {
  post_queued();
  // Each rank begins with its neighbour, so that not all send to the same one at once.
  for (int step = 1; step < ranks_; ++step) {
    const int to = (rank_ + step) % ranks_;
    post(to, std::move(parcels[to]), mark);
  }
  has_sent_last_ = true;
}

bool Cluster::receive_one(TakeFrom take) {
  Parcel parcel;
  std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return false;
  post_queued();
  const std::optional<int> from = network_.receive(channel_, parcel);
  if (!from) return false;
  const auto mark = static_cast<Mark>(parcel.back());
  parcel.pop_back();
  if (mark != Mark::more) ++lasts_received_;
  if (mark == Mark::leaving) {
    if (!has_farewell_) farewell_ = std::move(parcel);
    has_farewell_ = true;
    return true;
  }
  lock.unlock();
  take(*from, parcel);
  return true;
}

void Cluster::receive_until(absl::FunctionRef<bool()> is_done, TakeFrom take) {
  for (Backoff backoff; !is_done(); throw_if_left()) {
    if (receive_one(take)) {
      backoff = {};
    } else {
      backoff.wait();
    }
  }
}

// MPI may move a parcel only while its sender calls it, so a rank stays until its own have arrived.
bool Cluster::is_round_over() {
  const std::lock_guard lock(mutex_);
  return lasts_received_ == ranks_ - 1 && network_.undelivered() == 0;
}

void Cluster::throw_if_left() {
  if (has_farewell_) throw_for(farewell_);
}

Parcel parcel_of(std::string_view text) {
  Parcel parcel(2 + text.size() / sizeof(std::uint64_t));
  parcel[0] = text.size();
  std::ranges::copy(text, reinterpret_cast<char*>(&parcel[1]));
  return parcel;
}

std::string text_of(std::span<const std::uint64_t> parcel) {
  return {reinterpret_cast<const char*>(&parcel[1]), parcel[0]};
}

}  // namespace geodesic
