#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/cluster/network.h"

// The ranks of a job, which all run the same code. They talk in rounds: each sends the others any
// number of parcels, and then a last one to each. A rank's round is over when it has had everyone's
// last, so the end of a round needs no other barrier.
//
// That is also how they stop. A rank whose work ends, for whatever reason and at whatever point,
// calls leave(), and its next last parcels say why. They fit any round that the others are in, and
// make them throw for the same reason, and so leave too. No rank can wait for one that has gone.

namespace geodesic {

class Cluster {
 public:
  // The consumer of a parcel that has come. It may overwrite it.
  using Take = absl::FunctionRef<void(std::span<std::uint64_t>)>;

  // send() waits while so many parcels are on their way.
  static constexpr std::size_t kMostUndelivered = 32;

  explicit Cluster(Network& network);

  int rank() const { return rank_; }
  int ranks() const { return ranks_; }
  std::uint64_t take_bytes_sent() { return std::exchange(bytes_sent_, 0); }

  // Whole rounds, which give every rank the same answer.
  std::vector<Parcel> share(const Parcel& mine);  // by rank
  Parcel sum(const Parcel& mine);                 // element by element
  std::uint64_t least(std::uint64_t mine);
  bool any(bool mine) { return least(mine ? 0 : 1) == 0; }

  // A round in its steps. Any threads may call send() and receive(), which pass what has come
  // meanwhile to `take`. One calls send_last(), with a parcel for each rank; any may then call
  // receive_rest(); and one calls end_round().
  void send(int to, Parcel parcel, Take take);
  void receive(Take take);
  void send_last(std::vector<Parcel> parcels);
  void receive_rest(Take take);
  void end_round();

  // Every rank calls this after a piece of work, such as a search, with the exception that ended it
  // if any. It returns when all have, and the cluster is then ready for more. A rank that has
  // caught an exception must start no other round first.
  void leave(const std::exception_ptr& cause);

 private:
  // The last word of every parcel.
  enum class Mark : std::uint64_t { more, last, leaving };

  using TakeFrom = absl::FunctionRef<void(int, Parcel&)>;

  void post(int to, Parcel parcel, Mark mark);
  void post_queued();
  void post_last(std::vector<Parcel> parcels, Mark mark) noexcept;
  bool receive_one(TakeFrom take);
  void receive_until(absl::FunctionRef<bool()> is_done, TakeFrom take);
  bool is_round_over();
  void throw_if_left();

  Network& network_;
  int rank_;
  int ranks_;

  // No thread waits for the network. It queues its parcel, and whichever has the network sends all.
  std::mutex queue_mutex_;
  std::vector<std::pair<int, Parcel>> queue_;
  std::atomic<std::size_t> queued_ = 0, undelivered_ = 0;
  std::atomic<bool> has_farewell_ = false;

  std::mutex mutex_;  // of the network and all below
  int channel_ = 0;   // rounds alternate, since another rank may be one ahead
  bool has_sent_last_ = false;
  int lasts_received_ = 0;
  Parcel farewell_;  // the first that was heard of
  std::uint64_t bytes_sent_ = 0;
};

Parcel parcel_of(std::string_view text);
std::string text_of(std::span<const std::uint64_t> parcel);

}  // namespace geodesic
