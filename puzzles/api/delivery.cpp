#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <limits>

#include "engine/model/errors.h"
#include "engine/model/outcome.h"
#include "engine/runtime/thread.h"
#include "engine/store/whole_file.h"
#include "puzzles/api/load.h"
#include "puzzles/api/product.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/input/config/toml.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/input/text/text.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostInline = 100'000;  // vertices and edges in a config that is a file

// A stack of gadgets may pass kMostInline from the first size on, and a config's limit from the
// second.
constexpr Vertex kLargeStack = 1000;
constexpr Vertex kHugeStack = 8000;

std::string length_in_words(const Product& product) {
  return absl::StrCat(product.optimal ? "" : "at most ", counted(digits_of(product.moves), "move"),
                      product.hardest ? ", provably the hardest" : "");
}

std::string command_for(const Product& product, const GenerateOptions& options) {
  std::string command = "geodesic generate";
  for (const std::string& file : options.files) {
    absl::StrAppend(&command, " ",
                    for_shell(file.size() > 1 && file[0] == '-' ? "./" + file : file));
  }
  for (const std::string& each : options.overrides)
    absl::StrAppend(&command, " --set ", for_shell(each));
  for (const std::string& word : options.words) absl::StrAppend(&command, " ", for_shell(word));
  if (product.steps) absl::StrAppend(&command, " --steps=", *product.steps);
  if (options.pack) command += " --output=pack";
  return command;
}

bool asks_for_pair(const GenerateOptions& options) {
  return options.output && !options.pack && extension_of(*options.output) == ".col";
}

// A config under such a name would later be read as something else.
bool names_other_format(const fs::path& file) {
  if (absl::AsciiStrToLower(file.extension().string()) == ".gz") return true;
  return extension_of(file) != ".col" && (is_pair_file(file) || has_graph_extension(file));
}

fs::path file_for(std::size_t index, const GenerateOptions& options) {
  if (!options.pack) return *options.output;
  const int digits = std::max<int>(2, std::to_string(*options.pack).size());
  return fs::path(*options.output) / absl::StrFormat("%0*d.toml", digits, index + 1);
}

std::string pair_in_words(const Product& product) {
  const bool slides = product.tokens->rule == Tokens::Movement::slide;
  return length_in_words(product) + (slides ? absl::StrCat(", with ", kSlideSetting) : "");
}

std::vector<std::string> write_pair(const Product& product, const fs::path& named,
                                    const GenerateOptions& options, Poll poll,
                                    const std::string& config = "") {
  return write_pair_beside(
      named, *product.tokens,
      absl::StrCat(pair_in_words(product), "\n", command_for(product, options)), config, poll);
}

[[noreturn]] void refuse_as_too_large() {
  throw InputError("this puzzle is too large for one config; give --output FILE.toml or FILE.col");
}

std::string config_text(Product product, const std::string& command, bool lists_graph) {
  if (lists_graph) put_graph(*product.tokens->graph, product.config);
  Document& record = product.config["generated"];
  const bool fits = product.moves <= std::numeric_limits<std::int64_t>::max();
  record[product.optimal ? "optimum" : "at_most"] =
      fits ? Document(product.moves.convert_to<std::int64_t>())
           : Document(digits_of(product.moves));
  if (const std::optional<Grade>& grade = product.grade) {
    record["unique"] = grade->is_unique;
    record["choices"] = grade->choices;
    if (grade->moves_away) record["moves_away"] = *grade->moves_away;
    record["dead_ends"] = grade->dead_ends;
  }
  record["command"] = command;
  return absl::StrCat("# ", kGeneratedMark, ": ", length_in_words(product), ".\n",
                      write_toml(product.config));
}

}  // namespace

void check_not_replaced(const fs::path& input, const GenerateOptions& options) {
  if (!options.output) return;
  check_spared(input, *options.output);
  if (asks_for_pair(options)) check_spared(input, positions_beside(*options.output));
}

void check_destination(const GenerateOptions& options) {
  if (!options.pack) {
    const Vertex stacked = options.random ? 0 : options.spec.vertices;
    if (!options.output && stacked > kHugeStack) refuse_as_too_large();
    if (!options.output) return;
    check_writable(*options.output);
    for (const std::string& input : options.files) check_not_replaced(input, options);
    if (options.graphs) check_not_replaced(*options.graphs, options);
    if (names_other_format(*options.output)) {
      throw InputError("--output takes FILE.toml for a config, or FILE.col for a .col/.dat pair");
    }
    if (asks_for_pair(options) && options.spec.colours > 1)
      throw InputError("a .col/.dat pair has no colours; write a .toml config");
    if (asks_for_pair(options) || stacked > kLargeStack) check_pair_beside(*options.output);
    return;
  }
  if (!options.output) throw InputError("--pack needs --output FOLDER");
  const fs::path folder = file_for(0, options).parent_path();
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw InputError(absl::StrCat("--pack needs a folder, and ", folder.string(), " is a file"));
  check_writable(fs::exists(folder) ? file_for(0, options) : folder);
  for (std::size_t index = 0; index < *options.pack; ++index) {
    if (!fs::exists(file_for(index, options))) continue;
    throw InputError(
        absl::StrCat(file_for(index, options).string(), " is in the way; choose another folder"));
  }
}

GeneratedConfig deliver(Product product, std::size_t index, const GenerateOptions& options,
                        Poll poll) {
  GeneratedConfig made{product.moves,
                       product.optimal,
                       product.hardest,
                       product.steps,
                       length_in_words(product),
                       {},
                       ""};
  if (asks_for_pair(options)) {
    if (!product.tokens || product.tokens->coloured())
      throw InputError("a .col/.dat pair holds only plain tokens; write a .toml config");
    made.files = write_pair(product, *options.output, options, poll);
    made.summary = pair_in_words(product);
    return made;
  }

  const std::optional<fs::path> file =
      options.output ? std::optional(file_for(index, options)) : std::nullopt;
  const auto name_graph_file = [&] {
    product.config["graph"] =
        (file ? fs::relative(*product.graph_file, fs::absolute(*file).parent_path())
              : fs::absolute(*product.graph_file))
            .string();
  };
  if (!product.tokens && product.graph_file) name_graph_file();
  bool has_pair = false;
  bool lists_graph = false;
  if (product.tokens && !product.config.contains("edges")) {
    const Graph& graph = *product.tokens->graph;
    const bool is_large = graph.vertices() + graph.edges() > kMostInline;
    if (is_large && product.graph_file) {
      name_graph_file();
    } else if (is_large && file) {
      has_pair = true;
      product.config["graph"] = graph_beside(*file).filename().string();
    } else {
      lists_graph = true;
    }
  }
  const std::string text = unless_stopped(
      [product, lists_graph, command = command_for(product, options)] {
        return config_text(product, command, lists_graph);
      },
      poll);
  if (text.size() > kMostConfigBytes) refuse_as_too_large();
  if (file && options.pack) fs::create_directories(file->parent_path());
  if (!file) {
    made.text = text;
  } else if (has_pair) {
    made.files = write_pair(product, *file, options, poll, text);
  } else {
    write_whole_file(*file, text);
    made.files = {*file};
  }
  return made;
}

}  // namespace geodesic
