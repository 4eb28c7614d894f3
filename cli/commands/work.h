#pragma once

#include <memory>
#include <string_view>

#include "cli/commands/job.h"
#include "engine/problem/request.h"
#include "engine/work/work_folder.h"

namespace geodesic::cli {

// A job's request, with the work folder that --work-dir asks for, which it holds open.
class Work {
 public:
  // Throws InputError if the folder is not one for this job.
  Work(const Job& job, std::string_view command);

  const Request& request() const { return request_; }

  // Says how to get past the memory limit, if that stopped the search.
  void advise(const Outcome& outcome, Runtime& runtime) const;

 private:
  std::unique_ptr<WorkFolder> folder_;
  Request request_;
};

}  // namespace geodesic::cli
