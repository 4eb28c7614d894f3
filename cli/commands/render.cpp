#include <absl/strings/ascii.h>

#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "engine/model/errors.h"
#include "engine/store/whole_file.h"
#include "puzzles/api/render.h"

namespace geodesic::cli {
namespace {

Medium medium_for(const std::string& extension) {
  if (extension == ".svg") return Medium::picture;
  if (extension == ".dot" || extension == ".gv") return Medium::state_graph;
  if (extension == ".html" || extension == ".htm") return Medium::page;
  if (extension == ".pdf") return Medium::sheets;
  throw InputError(
      "render needs --output FILE.svg for a picture, FILE.html for a playable page, FILE.pdf for "
      "sheets to print, or FILE.dot for the state graph");
}

}  // namespace

ExitCode run_render(const Options& options, Console& console) {
  const std::filesystem::path output = options.output.value_or("");
  const Medium medium = medium_for(absl::AsciiStrToLower(output.extension().string()));
  const std::vector<Source> sources = sources_in(options.files);
  if (medium != Medium::page && medium != Medium::sheets) {
    if (sources.size() > 1) throw InputError("only a .html page or a .pdf holds several puzzles");
    if (options.preface.title || !options.preface.introduction.empty())
      throw InputError("--title and --intro are for a .html page or a .pdf");
  }
  check_writable(output);
  for (const std::string& input : options.files) check_spared(input, output);

  Renderer renderer(medium);
  auto source = sources.begin();
  const ExitCode code = for_each_config(sources, options, console, [&](const Job& job) {
    const std::filesystem::path file = source++->config;
    const std::string name = file == "-" ? "Puzzle" : file.stem().string();
    const auto progress = console.messages.show_progress(options.quiet, options.progress);
    for (const std::string& note : renderer.add(*job.loaded, name, job.search_options(false)))
      job.notice(note);
    return ExitCode::success;
  });
  if (code == ExitCode::success)
    write_whole_file(output, renderer.text(output.stem(), options.preface));
  return code;
}

}  // namespace geodesic::cli
