// The module geodesic._core: the facade, with JSON and plain values at its edge. The package around
// it gives these their Python form.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <nlohmann/json.hpp>

#include <future>
#include <mutex>
#include <semaphore>

#include "engine/patterns/pattern_tables.h"
#include "engine/plan/planner.h"
#include "engine/runtime/thread.h"
#include "puzzles/api/json.h"
#include "puzzles/api/render.h"
#include "puzzles/api/verify.h"
#include "puzzles/input/config/toml.h"

namespace geodesic {
namespace {

namespace py = pybind11;

using Flag = std::atomic<bool>;
using MoveTuple = std::tuple<std::string, std::string, std::string, std::string>;

struct Handle {
  SharedPuzzle puzzle;
};

// Runs the work on a stack that is large enough, while this thread looks out for Ctrl-C.
template <class Work>
auto interruptibly(Flag& interrupt, Work work) {
  std::packaged_task<decltype(work())()> task(std::move(work));
  auto result = task.get_future();
  {
    const py::gil_scoped_release release;
    const Thread thread(Thread::kSearchStack, [&] { task(); });
    while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready &&
           !interrupt) {
      const py::gil_scoped_acquire acquire;
      interrupt = PyErr_CheckSignals() != 0;
    }
  }
  if (interrupt) throw py::error_already_set();
  return result.get();
}

// Keywords, each of which is taken once. Any that is left is unknown.
class Keywords {
 public:
  explicit Keywords(const py::dict& given) : left_(given.attr("copy")()) {}

  template <class Type>
  std::optional<Type> take(const char* name) {
    if (!left_.contains(name)) return std::nullopt;
    const py::object value = left_.attr("pop")(name);
    try {
      return value.cast<std::optional<Type>>();
    } catch (const py::cast_error&) {
      throw InputError(absl::StrCat(name, " cannot be ", py::repr(value).cast<std::string>()));
    }
  }

  RuntimeSettings take_limits() {
    constexpr std::uint16_t kMostThreads = 1024;
    RuntimeSettings settings{.threads = take<std::uint16_t>("threads"),
                             .memory_limit = take<std::size_t>("memory_limit"),
                             .max_depth = take<std::uint64_t>("max_depth"),
                             .is_guest = true};
    if (settings.threads == 0 || settings.threads > kMostThreads)
      throw InputError(absl::StrCat("threads must be from 1 to ", kMostThreads));
    if (const auto seconds = take<double>("time_limit")) {
      if (std::isnan(*seconds) || *seconds < 0)
        throw InputError("time_limit must be a number of seconds");
      settings.time_limit = std::chrono::duration<double>(*seconds);
    }
    return settings;
  }

  void finish() const {
    if (!left_.empty())
      throw InputError("unknown keyword " + py::repr(left_.begin()->first).cast<std::string>());
  }

 private:
  py::dict left_;
};

struct Result {
  Flag interrupt = false;
  std::optional<TableCache> tables;
  std::optional<Answer> answer;
  std::string summary;
  std::mutex turn;  // of the threads that read its moves
};

MoveTuple tuple_of(const Move& move) { return {move.from, move.to, move.piece, move.name}; }

std::shared_ptr<Result> search(const Handle& handle, bool explores, const py::dict& given) {
  Keywords keywords(given);
  SearchOptions options;
  options.runtime = keywords.take_limits();
  options.request.method = method_named(keywords.take<std::string>("method").value_or("auto"));
  options.request.symmetry = keywords.take<bool>("symmetry").value_or(true);
  options.work_dir = keywords.take<std::string>("work_dir");
  if (explores) {
    options.request.most_farthest = keywords.take<std::uint16_t>("farthest").value_or(10);
    options.components = keywords.take<bool>("components").value_or(false);
    options.diameter = keywords.take<bool>("diameter").value_or(false);
  } else {
    options.request.heuristic = keywords.take<std::string>("heuristic").value_or("auto");
    options.request.path = keywords.take<bool>("moves").value_or(true);
    options.count = keywords.take<bool>("count").value_or(false);
    options.next_moves = keywords.take<bool>("next_moves").value_or(false);
  }
  keywords.finish();
  const auto run = [&](const SearchOptions& how) {
    return explores ? explore(handle.puzzle, how) : solve(handle.puzzle, how);
  };

  auto result = std::make_shared<Result>();
  const bool surveys = options.components || options.diameter;
  const Domain& domain = *handle.puzzle->puzzle->problem().domain;
  if (!options.work_dir && domain.words() <= 4 && (!surveys || domain.state_bound() < 1e4)) {
    const py::gil_scoped_release release;
    SearchOptions brief = options;
    brief.runtime = brief_try(options.runtime);
    if (Answer answer = run(brief); answer.is_whole()) result->answer.emplace(std::move(answer));
  }
  if (!result->answer) {
    options.runtime.interrupt = &result->interrupt;
    options.runtime.table_cache = &result->tables.emplace(TableCache::default_folder());
    result->answer.emplace(interruptibly(result->interrupt, [&] { return run(options); }));
    result->answer->runtime().lift_limits();
    result->tables.emplace();
  }
  TextBuffer text;
  JsonLine(text).write(*result->answer, /*with_moves=*/false);
  result->summary = std::move(text.pending());
  return result;
}

// A solution calls a function on each move, so a thread of its own makes them, one batch on
// request.
class MoveBatches {
 public:
  explicit MoveBatches(std::shared_ptr<Result> result) : result_(std::move(result)) {}
  MoveBatches(const MoveBatches&) = delete;
  ~MoveBatches() {
    is_dropped_ = true;
    wanted_.release();
  }

  // Empty at the end.
  std::vector<MoveTuple> next() {
    const py::gil_scoped_release release;
    const std::lock_guard lock(result_->turn);
    if (has_ended_) return {};
    if (result_->answer->outcome.length < kBatchMoves) {
      make(/*pauses=*/false);
    } else {
      wanted_.release();
      if (!thread_) thread_.emplace(Thread::kSearchStack, [this] { make(true); });
      ready_.acquire();
    }
    if (failure_) std::rethrow_exception(failure_);
    return std::exchange(batch_, {});
  }

 private:
  static constexpr std::size_t kBatchMoves = 1024;
  struct Dropped {};

  void make(bool pauses) {
    try {
      if (pauses) wanted_.acquire();
      const bool is_whole = result_->answer->for_each_move([&](const Move& move) {
        batch_.push_back(tuple_of(move));
        if (!pauses || batch_.size() < kBatchMoves) return;
        ready_.release();
        wanted_.acquire();
        if (is_dropped_) throw Dropped();
      });
      if (!is_whole) throw LimitReached(result_->answer->cut.value());
    } catch (...) {
      failure_ = std::current_exception();
    }
    has_ended_ = true;
    ready_.release();
  }

  std::shared_ptr<Result> result_;
  std::vector<MoveTuple> batch_;
  std::exception_ptr failure_;
  bool has_ended_ = false;
  Flag is_dropped_ = false;
  std::counting_semaphore<> wanted_{0}, ready_{0};
  std::optional<Thread> thread_;
};

std::string verify_moves(const Handle& handle, const py::iterable& moves) {
  handle.puzzle->require_ends();
  return json_of(judge(*handle.puzzle->puzzle,
                       handle.puzzle->tokens ? &*handle.puzzle->tokens : nullptr,
                       [&](absl::FunctionRef<void(const Move&)> play) {
                         for (const py::handle move : moves) {
                           const auto [from, to, piece, name] = move.cast<MoveTuple>();
                           play({from, to, piece, name});
                         }
                         return std::nullopt;
                       }));
}

std::string verify_file(const Handle& handle, const std::string& file) {
  Flag interrupt = false;
  return json_of(interruptibly(interrupt, [&] {
    return verify(*handle.puzzle, file, [&] {
      if (interrupt) throw LimitReached(Limit::interrupt);
    });
  }));
}

std::optional<std::string> certificate(const Handle& handle, const py::dict& given) {
  Keywords keywords(given);
  RuntimeSettings settings = keywords.take_limits();
  keywords.finish();
  Flag interrupt = false;
  settings.interrupt = &interrupt;
  return interruptibly(interrupt, [&] {
    Runtime runtime(settings);
    std::optional<std::string> text;
    limit_met_by([&] { text = certificate_for(*handle.puzzle, runtime); });
    return text;
  });
}

// The JSON of each config, and what is missing.
std::pair<std::vector<std::string>, std::string> generate_configs(const py::dict& given) {
  Keywords keywords(given);
  RuntimeSettings settings = keywords.take_limits();
  GenerateOptions options;
  Spec& spec = options.spec;
  spec.vertices = keywords.take<Vertex>("vertices").value_or(0);
  spec.tokens = keywords.take<std::uint32_t>("tokens");
  spec.colours = keywords.take<std::uint32_t>("colours").value_or(1);
  spec.moves = keywords.take<std::uint64_t>("moves");
  spec.fewest_moves = keywords.take<std::uint64_t>("fewest_moves");
  spec.unique = keywords.take<bool>("unique").value_or(false);
  spec.connected = keywords.take<bool>("connected").value_or(false);
  spec.planar = keywords.take<bool>("planar").value_or(false);
  spec.max_degree = keywords.take<std::uint32_t>("max_degree");
  spec.seed = keywords.take<std::uint64_t>("seed").value_or(0);
  spec.steps = keywords.take<std::uint64_t>("steps");
  const std::string rule = keywords.take<std::string>("rule").value_or("slide");
  if (rule != "slide" && rule != "jump") throw InputError("rule must be 'slide' or 'jump'");
  spec.rule = rule == "jump" ? Tokens::Movement::jump : Tokens::Movement::slide;
  options.files = keywords.take<std::vector<std::string>>("files").value_or(options.files);
  options.overrides =
      keywords.take<std::vector<std::string>>("overrides").value_or(options.overrides);
  keywords.finish();
  if (spec.colours == 0 || spec.tokens == 0U || spec.moves == 0 || spec.steps == 0U)
    throw InputError("colours, tokens, moves and steps must be at least 1");
  if (spec.fewest_moves == 0 || spec.fewest_moves > spec.moves)
    throw InputError("a range of moves runs from 1 or more to a higher number");
  Flag interrupt = false;
  settings.interrupt = &interrupt;
  const Generation made = interruptibly(interrupt, [&] { return generate(options, settings); });
  std::vector<std::string> lines;
  for (const GeneratedConfig& config : made.configs) lines.push_back(json_of(config, made));
  return {lines, made.shortfall};
}

std::string draw(const Handle& handle, bool is_page) {
  Flag interrupt = false;
  const SearchOptions options{.runtime = {.interrupt = &interrupt, .is_guest = true}};
  return interruptibly(interrupt, [&] {
    return render(*handle.puzzle, is_page ? Medium::page : Medium::picture, options);
  });
}

void define(py::module_& module) {
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  py::class_<Handle>(module, "Puzzle").def_property_readonly("family", [](const Handle& handle) {
    return handle.puzzle->family;
  });
  py::class_<MoveBatches>(module, "MoveBatches").def("next", &MoveBatches::next);
  py::class_<Result, std::shared_ptr<Result>>(module, "Result")
      .def_readonly("summary", &Result::summary)
      .def("moves", [](std::shared_ptr<Result> result) {
        return std::make_unique<MoveBatches>(std::move(result));
      });

  const py::call_guard<py::gil_scoped_release> unlocked;
  module.def(
      "from_json",
      [](const std::string& json) {
        return Handle{
            read_puzzle(config_of(Document::parse(json), "puzzle"), {}, {}, Goal::optional)};
      },
      unlocked);
  module.def(
      "from_toml", [](const std::string& text) { return Handle{parse_puzzle(text, "puzzle")}; },
      unlocked);
  module.def(
      "load",
      [](const std::vector<std::string>& files, const std::vector<std::string>& overrides) {
        const std::vector<Source> sources = sources_in(files);
        if (sources.size() != 1) throw InputError("load takes the files of one puzzle");
        return Handle{load_source(sources[0], overrides, Goal::optional)};
      },
      unlocked);
  module.def("toml_of", [](const std::string& json) { return write_toml(Document::parse(json)); });
  module.def("toml_value",
             [](const std::string& json) { return toml_in_line(Document::parse(json)); });
  module.def("search", search);
  module.def("verify_moves", verify_moves);
  module.def("verify_file", verify_file);
  module.def("certificate", certificate);
  module.def("generate", generate_configs);
  module.def("draw", draw);
  module.def("version", version);
}

}  // namespace
}  // namespace geodesic

PYBIND11_MODULE(_core, module) { geodesic::define(module); }
