#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace geodesic {

using Parcel = std::vector<std::uint64_t>;

// Carries parcels between the ranks of a job: all that a Cluster needs of MPI. No call waits for
// another rank's program, and only one thread calls at a time. If it fails, it ends the job.
class Network {
 public:
  virtual ~Network() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;

  // No parcel is empty. Those from one rank to another on one channel, 0 or 1, arrive in order.
  virtual void send(int to, int channel, Parcel parcel) = 0;

  // How many of this rank's parcels are yet to be received.
  virtual std::size_t undelivered() = 0;

  // If a parcel has come, fills `parcel` and returns its sender.
  virtual std::optional<int> receive(int channel, Parcel& parcel) = 0;
};

// What the module that holds MPI exports.

// Whether its kind of MPI can reach the launcher of this process.
extern "C" bool geodesic_knows_launcher();

// The caller owns the network. If that fails, the job ends
// with `failure_code`. All ranks make their networks together, and destroy them together.
extern "C" Network* geodesic_join_mpi(int failure_code);

}  // namespace geodesic
