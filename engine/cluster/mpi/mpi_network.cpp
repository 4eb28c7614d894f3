#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "engine/cluster/network.h"

// A module of its own, so that a plain run neither loads MPI nor needs it to be installed.

namespace geodesic {
namespace {

class MpiNetwork final : public Network {
 public:
  explicit MpiNetwork(int failure_code) : failure_code_(failure_code) {
    int threading = 0;
    check(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading));
    // Left to itself, MPI would exit with a code that means something else to our callers.
    check(MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN));
    if (threading < MPI_THREAD_SERIALIZED) fail("it was built without threads");
    check(MPI_Comm_rank(MPI_COMM_WORLD, &rank_));
    check(MPI_Comm_size(MPI_COMM_WORLD, &ranks_));
  }
  ~MpiNetwork() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }

  // A synchronous send ends only once it is received, so parcels cannot pile up inside MPI.
  void send(int to, int channel, Parcel parcel) override {
    const Parcel& held = parcels_.emplace_back(std::move(parcel));
    check(MPI_Issend(held.data(), static_cast<int>(held.size()), MPI_UINT64_T, to, channel,
                     MPI_COMM_WORLD, &requests_.emplace_back()));
  }

  std::size_t undelivered() override {
    if (requests_.empty()) return 0;
    int count = 0;
    delivered_.resize(requests_.size());
    check(MPI_Testsome(static_cast<int>(requests_.size()), requests_.data(), &count,
                       delivered_.data(), MPI_STATUSES_IGNORE));
    for (int index = 0; index < count; ++index) parcels_[delivered_[index]].clear();
    std::erase_if(parcels_, [](const Parcel& parcel) { return parcel.empty(); });
    std::erase(requests_, MPI_REQUEST_NULL);
    return requests_.size();
  }

  std::optional<int> receive(int channel, Parcel& parcel) override {
    int has_come = 0;
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status;
    check(MPI_Improbe(MPI_ANY_SOURCE, channel, MPI_COMM_WORLD, &has_come, &message, &status));
    if (has_come == 0) return std::nullopt;
    int words = 0;
    check(MPI_Get_count(&status, MPI_UINT64_T, &words));
    // A message that is claimed and never received would keep its sender waiting.
    try {
      parcel.resize(words);
    } catch (const std::bad_alloc&) {
      fail("out of memory");
    }
    check(MPI_Mrecv(parcel.data(), words, MPI_UINT64_T, &message, MPI_STATUS_IGNORE));
    return status.MPI_SOURCE;
  }

 private:
  void check(int code) const {
    if (code == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> cause{};
    int length = 0;
    MPI_Error_string(code, cause.data(), &length);
    fail(cause.data());
  }

  void fail(const char* cause) const {
    std::fprintf(stderr, "geodesic: MPI failed on rank %d: %s\n", rank_, cause);
    MPI_Abort(MPI_COMM_WORLD, failure_code_);
  }

  int failure_code_;
  int rank_ = 0;
  int ranks_ = 0;
  std::vector<MPI_Request> requests_;
  std::vector<Parcel> parcels_;  // of the requests
  std::vector<int> delivered_;
};

}  // namespace

bool geodesic_knows_launcher() {
#ifdef OPEN_MPI
  return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMIX_RANK") != nullptr;
#else
  return std::getenv("PMI_RANK") != nullptr;
#endif
}

Network* geodesic_join_mpi(int failure_code) { return new MpiNetwork(failure_code); }

}  // namespace geodesic
