#include "puzzles/api/product.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <boost/crc.hpp>
#include <fstream>
#include <sstream>

#include "engine/model/errors.h"
#include "engine/store/whole_file.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {
namespace {

namespace fs = std::filesystem;

fs::path beside(fs::path file, const char* extension) { return file.replace_extension(extension); }

std::string contents_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

// The graph's second line. The positions hold no comment, which not every solver would read.
std::string seal_of(const std::string& positions) {
  boost::crc_32_type checksum;
  checksum.process_bytes(positions.data(), positions.size());
  return absl::StrCat("c The checksum of its .dat file is ", checksum.checksum());
}

}  // namespace

fs::path graph_beside(const fs::path& named) {
  return extension_of(named) == ".col" ? named : beside(named, ".col");
}

fs::path positions_beside(const fs::path& named) { return beside(named, ".dat"); }

void check_pair_beside(const fs::path& named) {
  const auto refuse_if = [&](const fs::path& file, const auto& is_in_the_way) {
    if (file == named || !fs::exists(file) || !is_in_the_way()) return;
    throw InputError(
        absl::StrCat(file.string(), " is in the way; move it, or choose another --output"));
  };
  const fs::path graph = graph_beside(named);
  std::string mark, seal;
  std::ifstream old_graph(graph);
  std::getline(std::getline(old_graph, mark), seal);
  refuse_if(graph, [&] { return !mark.starts_with(absl::StrCat("c ", kGeneratedMark)); });
  const fs::path positions = positions_beside(named);
  refuse_if(positions, [&] { return seal != seal_of(contents_of(positions)); });
  const fs::path config = beside(named, ".toml");
  refuse_if(config, [&] {
    return contents_of(config).find(absl::StrCat("graph = \"", graph.filename().string())) !=
           std::string::npos;
  });
}

std::vector<std::string> write_pair_beside(const fs::path& named, const Tokens& tokens,
                                           const std::string& comment, const std::string& config,
                                           Poll poll) {
  check_pair_beside(named);
  std::ostringstream positions;
  if (!tokens.coloured()) write_positions(tokens, positions);
  std::string header =
      absl::StrCat("c ", kGeneratedMark, ": ",
                   absl::StrReplaceAll(comment, {{"\n", "\nc "}, {"\r", "\nc "}}), "\n");
  header.insert(header.find('\n') + 1, seal_of(positions.str()) + '\n');

  WholeFiles files;
  std::vector<std::string> names;
  if (!config.empty()) files.add(names.emplace_back(named), config);
  files.add(names.emplace_back(graph_beside(named)),
            [&](std::ostream& out) { write_dimacs(*tokens.graph, out << header, poll); });
  if (!tokens.coloured()) files.add(names.emplace_back(positions_beside(named)), positions.str());
  files.commit();
  if (tokens.coloured()) fs::remove(positions_beside(named));  // those of the graph that was there
  return names;
}

}  // namespace geodesic
