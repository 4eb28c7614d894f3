#include "cli/generate/delivery.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <fstream>
#include <limits>

#include "cli/io/whole_file.h"
#include "cli/quantity.h"
#include "engine/core/digits.h"
#include "engine/core/input_error.h"
#include "puzzles/config/toml.h"
#include "puzzles/graph/text_file.h"
#include "puzzles/tokens/write.h"

namespace geodesic::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListed = 100'000;  // vertices and edges in a config that is a file
constexpr const char* kMark = "Made by geodesic generate";

std::string for_shell(const std::string& word) {
  const auto is_plain = [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view("-_=./,:+").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return absl::StrCat("'", absl::StrReplaceAll(word, {{"'", R"('\'')"}}), "'");
}

std::string command_for(const Product& product, const Options& options) {
  std::string command = "geodesic generate";
  for (const std::string& file : options.files) {
    absl::StrAppend(&command, " ",
                    for_shell(file.size() > 1 && file[0] == '-' ? "./" + file : file));
  }
  for (const std::string& each : options.overrides)
    absl::StrAppend(&command, " --set ", for_shell(each));
  for (const std::string& word : options.generate.words)
    absl::StrAppend(&command, " ", for_shell(word));
  if (product.steps) absl::StrAppend(&command, " --steps=", *product.steps);
  if (options.generate.pack) command += " --output=pack";
  return command;
}

bool asks_for_pair(const Options& options) {
  return options.output && !options.generate.pack && extension_of(*options.output) == ".col";
}

fs::path beside(fs::path file, const char* extension) { return file.replace_extension(extension); }

// The user named only one file of a set. The others may replace only those of an earlier set.
void check_companions(const fs::path& named) {
  std::string first_line;
  if (fs::is_regular_file(beside(named, ".col")))
    std::getline(std::ifstream(beside(named, ".col")), first_line);
  if (first_line.starts_with(absl::StrCat("c ", kMark))) return;
  for (const fs::path& file : {beside(named, ".col"), beside(named, ".dat")}) {
    if (file != named && fs::exists(file)) {
      throw InputError(
          absl::StrCat(file.string(), " is in the way; move it, or choose another --output"));
    }
  }
}

fs::path file_for(std::size_t index, const Options& options) {
  if (!options.generate.pack) return *options.output;
  const int digits = std::max<int>(2, std::to_string(*options.generate.pack).size());
  return fs::path(*options.output) / absl::StrFormat("%0*d.toml", digits, index + 1);
}

void write_pair(const Product& product, const fs::path& graph_file, const Options& options,
                Delivered& delivered) {
  const Tokens& tokens = *product.tokens;
  geodesic::write_whole_file(graph_file, [&](std::ostream& out) {
    out << "c " << kMark << ": " << length_in_words(product) << "\nc "
        << absl::StrReplaceAll(command_for(product, options), {{"\n", "\nc "}, {"\r", "\nc "}})
        << '\n';
    if (tokens.rule == Tokens::Rule::slide)
      out << "c The tokens slide: solve it with --set rule=slide\n";
    write_dimacs(*tokens.graph, out);
  });
  delivered.files.push_back(graph_file);
  if (tokens.coloured()) return;
  delivered.files.push_back(beside(graph_file, ".dat"));
  geodesic::write_whole_file(delivered.files.back(),
                             [&](std::ostream& out) { write_positions(tokens, out); });
}

std::string config_text(Product& product, const Options& options) {
  Document& record = product.config["generated"];
  const bool fits = product.moves <= std::numeric_limits<std::int64_t>::max();
  record[product.optimal ? "optimum" : "at_most"] =
      fits ? Document(product.moves.convert_to<std::int64_t>())
           : Document(digits_of(product.moves));
  record["command"] = command_for(product, options);
  return absl::StrCat("# ", kMark, ": ", length_in_words(product), ".\n",
                      write_toml(product.config));
}

}  // namespace

void check_destination(const Options& options) {
  if (!options.generate.pack) {
    if (!options.output) return;
    check_writable(*options.output);
    if (const std::string extension =
            absl::AsciiStrToLower(fs::path(*options.output).extension().string());
        extension == ".dat" || extension == ".gz") {
      throw InputError("--output takes FILE.toml for a config, or FILE.col for that and FILE.dat");
    }
    if (!asks_for_pair(options)) return;
    if (options.generate.brief.colours > 1)
      throw InputError("a .col/.dat pair has no colours; write a .toml config");
    return check_companions(*options.output);
  }
  if (!options.output) throw InputError("--pack needs --output FOLDER");
  const fs::path folder = file_for(0, options).parent_path();
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw InputError(absl::StrCat("--pack needs a folder, and ", folder.string(), " is a file"));
  check_writable(fs::exists(folder) ? file_for(0, options) : folder);
  for (std::size_t index = 0; index < *options.generate.pack; ++index) {
    if (!fs::exists(file_for(index, options))) continue;
    throw InputError(
        absl::StrCat(file_for(index, options).string(), " is in the way; choose another folder"));
  }
}

Delivered deliver(Product product, std::size_t index, const Options& options) {
  Delivered delivered;
  if (asks_for_pair(options)) {
    if (!product.tokens || product.tokens->coloured())
      throw InputError("a .col/.dat pair holds only plain tokens; write a .toml config");
    write_pair(product, *options.output, options, delivered);
    return delivered;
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
  if (product.tokens && !product.config.contains("edges")) {
    const Graph& graph = *product.tokens->graph;
    const bool is_large = graph.vertices() + graph.edges() > kMostListed;
    if (is_large && product.graph_file) {
      name_graph_file();
    } else if (is_large && file) {
      check_companions(*file);
      write_pair(product, beside(*file, ".col"), options, delivered);
      product.config["graph"] = beside(*file, ".col").filename().string();
    } else {
      put_graph(graph, product.config);
    }
  }
  delivered.text = config_text(product, options);
  if (delivered.text.size() > kMostConfigBytes) {
    throw InputError(
        "this puzzle is too large for one config; give --output FILE.toml or FILE.col");
  }
  if (!file) return delivered;
  if (options.generate.pack) fs::create_directories(file->parent_path());
  write_whole_file(*file, std::exchange(delivered.text, {}));
  delivered.files.insert(delivered.files.begin(), *file);
  return delivered;
}

std::string length_in_words(const Product& product) {
  return absl::StrCat(product.optimal ? "" : "at most ", counted(digits_of(product.moves), "move"),
                      product.hardest ? ", provably the hardest" : "");
}

}  // namespace geodesic::cli
