#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/request.h"
#include "puzzles/api/load.h"

namespace geodesic::fuzz {

// A small search that has left a work folder.
class StoppedSearch {
 public:
  using Files = std::map<std::string, std::string>;

  struct Plan {
    bool explores;
    std::string config;
    Method method;
    std::uint64_t stop;  // the depth
    std::optional<Method> next_method = std::nullopt;
  };

  static constexpr const char* kIdentity = "fuzz";

  // Some for each kind of sweep.
  static const std::vector<StoppedSearch>& all();

  explicit StoppedSearch(const Plan& plan);

  const Files& files() const { return files_; }
  const std::string& answer() const { return answer_; }  // of a run that was never stopped

  // Empties the one work folder that searches use here, puts the files in it, and returns its path.
  static std::filesystem::path lay_out(const Files& files);

  // Goes on from that folder, and returns the answer in words.
  std::string resume() const;

 private:
  std::string search(Method method, std::uint64_t depth) const;

  Plan plan_;
  LoadedPuzzle loaded_;
  Files files_;
  std::string answer_;
};

}  // namespace geodesic::fuzz
