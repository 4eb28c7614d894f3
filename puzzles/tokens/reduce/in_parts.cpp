#include "puzzles/tokens/reduce/in_parts.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

// With no more vertices than this, a search ends before a race or a symmetry could be set up.
constexpr Vertex kTinyPart = 12;

// Each of them must move, so it is a lower bound for a part that has not been searched.
std::size_t tokens_off_goal(const Tokens& part) {
  std::size_t count = 0;
  for (Vertex vertex = 0; vertex < part.graph->vertices(); ++vertex) {
    if (part.start[vertex] != Tokens::kEmpty && part.start[vertex] != part.goal[vertex]) ++count;
  }
  return count;
}

Request request_for(const Tokens& part, Request request) {
  if (part.graph->vertices() > kTinyPart) return request;
  request.symmetry = false;
  if (request.method == Method::automatic && request.heuristic == "auto") {
    request.method = Method::bidirectional;
  }
  return request;
}

std::unique_ptr<WorkFolder> folder_for(const Tokens& part, std::size_t index,
                                       const Request& request) {
  const bool is_needed = part.graph->vertices() > kTinyPart || request.method == Method::disk;
  if (request.work_folder == nullptr || !is_needed) return nullptr;
  return request.work_folder->subfolder("part-" + std::to_string(index + 1));
}

// The moves of the parts, and the runtime that they may still use.
struct Sequences {
  std::unique_ptr<Runtime> quiet;
  std::vector<MoveStream> streams;
};

}  // namespace

Solution solve_in_parts(const std::vector<Tokens>& parts, PartSolver solve_part,
                        const Request& request, Runtime& runtime) {
  // Only the last and largest part gives notices.
  const auto sequences = std::make_shared<Sequences>();
  sequences->quiet =
      std::make_unique<Runtime>(runtime, runtime.threads(), runtime.memory().available(), nullptr);

  Outcome total;
  total.method = name_of(request.method);
  for (const Tokens& part : parts) total.lower_bound += tokens_off_goal(part);
  const auto is_too_deep = [&](const Integer& moves) {
    return runtime.max_depth() && moves > *runtime.max_depth();
  };
  Integer length;
  bool optimal = true;
  for (const Tokens& part : parts) {
    const bool is_last = &part == &parts.back();
    const Reservation held(
        runtime.memory(),
        is_last ? std::min(sequences->quiet->memory().used(), runtime.memory().available()) : 0);
    Request own = is_last ? request : request_for(part, request);
    const std::unique_ptr<WorkFolder> folder = folder_for(part, &part - parts.data(), request);
    own.work_folder = folder.get();
    Solution solution = solve_part(part, own, is_last ? runtime : *sequences->quiet);
    const Outcome& outcome = solution.outcome;
    total.method = outcome.method;
    total.cost += outcome.cost;
    if (outcome.status == Status::unsolvable) {
      total.status = Status::unsolvable;
      total.limit = std::nullopt;
      total.proof = outcome.proof;
      return {std::move(total), nullptr};
    }
    total.lower_bound += std::max<Integer>(outcome.lower_bound - tokens_off_goal(part), 0);
    if (outcome.status == Status::solved) {
      length += outcome.length;
      optimal = optimal && outcome.optimal;
      sequences->streams.push_back(std::move(solution.moves));
    }
    if (outcome.limit) total.limit = outcome.limit;

    // After one part has run out of memory, another may still prove that there is no solution.
    if (outcome.status == Status::limit && outcome.limit != Limit::memory) break;
    if (is_too_deep(total.lower_bound)) break;
  }
  if (is_too_deep(total.lower_bound) || is_too_deep(length)) {
    total.limit = Limit::depth;
  } else if (sequences->streams.size() == parts.size()) {
    total.status = Status::solved;
    total.length = length;
    total.optimal = optimal;
  }
  if (total.status != Status::solved || !request.path) return {std::move(total), nullptr};
  return {std::move(total), [sequences](const std::function<void(const Move&)>& visit) {
            for (const MoveStream& stream : sequences->streams) stream(visit);
          }};
}

Path path_of(MoveStream moves, const Tokens& tokens, const Layout& layout) {
  return [moves = std::move(moves), &tokens, &layout](const std::function<void(StateView)>& visit) {
    State state = layout.pack(tokens.start);
    visit(state);
    moves([&](const Move& move) {
      const Vertex from = tokens.graph->names().find(move.from).value();
      layout.set(state, tokens.graph->names().find(move.to).value(), layout.get(state, from));
      layout.set(state, from, Tokens::kEmpty);
      visit(state);
    });
  };
}

}  // namespace geodesic
