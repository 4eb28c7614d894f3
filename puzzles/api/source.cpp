#include "puzzles/api/load.h"

#include "engine/model/errors.h"
#include "puzzles/input/graphs/formats.h"

namespace geodesic {
namespace {

// A pipe has no extension, so its kind is unknown and follows from its neighbour's.
enum class FileKind { config, graph, tokens, definition, scrambles, unknown, none };

FileKind kind_of(const std::string& file) {
  if (has_dimacs_extension(file)) return FileKind::graph;
  const std::string extension = extension_of(file);
  if (extension == ".dat") return FileKind::tokens;
  if (extension == ".tws") return FileKind::definition;
  if (extension == ".scr") return FileKind::scrambles;
  return extension == ".toml" ? FileKind::config : FileKind::unknown;
}

}  // namespace

bool is_pair_file(const std::string& file) {
  return kind_of(file) == FileKind::graph || kind_of(file) == FileKind::tokens;
}

std::vector<Source> sources_in(const std::vector<std::string>& files) {
  using enum FileKind;
  const auto kind_at = [&](std::size_t at) {
    return at < files.size() ? kind_of(files[at]) : none;
  };
  std::vector<Source> sources;
  for (std::size_t at = 0; at < files.size();) {
    const FileKind kind = kind_at(at);
    const std::string& file = files[at++];
    const FileKind next = kind_at(at);
    if ((kind == graph && (next == tokens || next == unknown)) ||
        (kind == unknown && next == tokens)) {
      do {
        sources.push_back({files[at++], file});
      } while (kind_at(at) == tokens);
    } else if (kind == tokens && next == graph) {
      sources.push_back({file, files[at++]});
    } else if (kind == definition && next == scrambles) {
      while (kind_at(at) == scrambles) {
        TextFile text(files[at++]);
        for (Paragraph& scramble : read_scrambles(text))
          sources.push_back({file, std::nullopt, std::make_shared<Paragraph>(std::move(scramble))});
      }
    } else if (kind == scrambles) {
      throw InputError(file +
                       ": scrambles need their puzzle before them, as in PUZZLE.tws FILE.scr");
    } else if (kind == graph) {
      throw InputError(file + ": a graph needs its tokens after it, as in GRAPH.col TOKENS.dat");
    } else if (kind == tokens) {
      throw InputError(file + ": tokens need their graph before them, as in GRAPH.col TOKENS.dat");
    } else {
      sources.push_back({file, std::nullopt});
    }
  }
  return sources;
}

void check_spared(const std::filesystem::path& input, const std::filesystem::path& output) {
  namespace fs = std::filesystem;
  const fs::path file = input == "-" ? "/dev/stdin" : input;
  std::error_code missing;
  const bool is_same =
      fs::exists(output, missing)
          ? fs::is_regular_file(output, missing) && fs::equivalent(file, output, missing)
          : fs::weakly_canonical(fs::absolute(file), missing) ==
                fs::weakly_canonical(fs::absolute(output), missing);
  if (is_same) {
    throw InputError(input.string() +
                     " would be replaced by what is made from it; choose another --output");
  }
}

}  // namespace geodesic
