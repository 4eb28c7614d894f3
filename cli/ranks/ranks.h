#pragma once

#include <absl/functional/function_ref.h>

#include <exception>
#include <string>

#include "cli/io/console.h"
#include "cli/io/failure.h"
#include "cli/options/options.h"
#include "engine/cluster/cluster.h"
#include "engine/plan/methods.h"
#include "puzzles/api/load.h"

namespace geodesic::cli {

// Keeps the ranks of a command in step. Each runs the same command line and loads each config
// itself. They make a job's search together, and the first does the rest of it alone.
class Ranks {
 public:
  explicit Ranks(Network& network) : cluster_(network) {}

  bool is_first() const { return cluster_.rank() == 0; }

  // Whether all are willing. If not there are no more jobs.
  bool begin_job(bool is_willing);

  // Ends the command, and returns the first rank's code to all.
  ExitCode disband(ExitCode own);

  // mpirun gives standard input to the first rank only. If `source` reads it, all get a copy.
  void share_input(const Source& source, const Console& console);

  // Checks that all were given this search. Null if its method is not one for a cluster; the first
  // rank then runs it alone.
  Cluster* cluster_for(Verb verb, const LoadedPuzzle& loaded, const Options& options,
                       absl::FunctionRef<void(const std::string&)> notice);

  // Ends the part of the job that they do together, and returns whether this rank has more to do.
  bool end_search(const Outcome& outcome, Runtime& runtime);

  // The same on any other way out of a job. It does nothing the second time.
  void end_job(const std::exception_ptr& cause);

 private:
  void check_all_agree(const Options& options, Verb verb, const LoadedPuzzle& loaded);

  Cluster cluster_;
  bool is_in_job_ = false;
  bool has_disbanded_ = false;
  std::string summary_;  // of the last job
};

}  // namespace geodesic::cli
