#include <absl/strings/str_cat.h>

#include "engine/plan/planner.h"
#include "puzzles/families/tokens/config/parts.h"
#include "puzzles/input/config/value.h"
#include "puzzles/input/text/text.h"

namespace geodesic {

std::vector<Group> read_groups(const Value& position) {
  if (position.kind() != Value::Kind::table) {
    return {
        {"", &position, position.list("a list of vertices, or a table of such lists by colour")}};
  }
  if (position.entries().empty()) position.fail("'" + position.key() + "' names no colour");
  std::vector<Group> groups;
  Names seen;
  for (const Value& entry : position.entries()) {
    const std::string colour = entry.key_as_name();
    if (seen.add(colour) != groups.size()) entry.fail("the colour '" + colour + "' is given twice");
    const bool is_list = entry.kind() == Value::Kind::list;
    groups.push_back({colour, &entry, is_list ? entry.list("vertices") : std::span(&entry, 1)});
  }
  return groups;
}

std::vector<Group> read_matching_groups(const Value& goal, const std::vector<Group>& start,
                                        Counts counts) {
  const std::vector<Group> groups = read_groups(goal);
  if (groups.front().colour.empty() != start.front().colour.empty()) {
    goal.fail("the start and the goal must both be lists, or both be tables by colour");
  }
  Names colours;
  std::vector<Group> matched;
  for (const Group& group : start) {
    colours.add(group.colour);
    matched.push_back({group.colour, &goal, {}});
  }
  for (const Group& group : groups) {
    const auto index = colours.find(group.colour);
    if (!index) {
      group.written->fail("the start has no colour '" + group.colour + "'" +
                          suggestion(group.colour, colours.all()));
    }
    matched[*index] = group;
  }
  for (std::size_t index = 0; index < start.size(); ++index) {
    const Group& group = matched[index];
    const bool is_fewer = group.vertices.size() < start[index].vertices.size();
    if (counts == Counts::any || (counts == Counts::at_most && is_fewer) ||
        group.vertices.size() == start[index].vertices.size()) {
      continue;
    }
    group.written->fail(
        absl::StrCat("unequal numbers of ", group.colour, group.colour.empty() ? "" : " ",
                     "tokens: the start has ", start[index].vertices.size(), " and the goal has ",
                     group.vertices.size(),
                     is_fewer ? "; if the others may end anywhere, set partial = true" : ""));
  }
  return matched;
}

std::vector<Colour> place(const std::vector<Group>& groups, const Graph& graph,
                          const std::string& which,
                          absl::FunctionRef<std::string(const Value&)> name_of) {
  std::vector<Colour> position(graph.vertices(), Tokens::kEmpty);
  for (Colour colour = 1; colour <= groups.size(); ++colour) {
    for (const Value& item : groups[colour - 1].vertices) {
      const std::string name = name_of(item);
      const auto vertex = graph.names().find(name);
      if (!vertex) {
        for (const std::string& other : graph.names().all()) {
          if (as_seen(other) != as_seen(name)) continue;
          item.fail("the graph's '" + other +
                    "' only looks like this name: they differ in spaces, in an invisible character "
                    "or in how an accent is encoded");
        }
        item.fail("there is no vertex '" + name + "'" + suggestion(name, graph.names().all()));
      }
      if (const auto clash = clash_at(*vertex, position, graph)) {
        item.fail(absl::StrCat("the ", which, " has ", *clash));
      }
      position[*vertex] = colour;
    }
  }
  return position;
}

std::optional<std::string> clash_at(Vertex vertex, const std::vector<Colour>& position,
                                    const Graph& graph) {
  const std::string& name = graph.names()[vertex];
  if (position[vertex] != Tokens::kEmpty) return absl::StrCat("two tokens on vertex '", name, "'");
  for (const Vertex neighbour : graph.neighbours(vertex)) {
    if (position[neighbour] == Tokens::kEmpty) continue;
    return absl::StrCat("tokens on the joined vertices '", graph.names()[neighbour], "' and '",
                        name, "'");
  }
  return std::nullopt;
}

}  // namespace geodesic
