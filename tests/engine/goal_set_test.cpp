#include <gtest/gtest.h>

#include <map>

#include "engine/analysis/shortest_paths.h"
#include "engine/analysis/survey.h"
#include "engine/plan/planner.h"
#include "tests/engine/graph_domain.h"

namespace geodesic {
namespace {

// Random rules over a few variables, as a domain and, plainly, as arcs between packed states.
class RuleDomain final : public Domain {
 public:
  static constexpr std::uint32_t kVariables = 3;
  static constexpr std::uint32_t kRange = 4;

  explicit RuleDomain(std::mt19937& random) : arcs(64) {
    for (int count = 6 + random() % 20; count > 0; --count) {
      const std::uint32_t variable = random() % kVariables;
      const std::uint32_t from = random() % kRange;
      const std::uint32_t to = (from + 1 + random() % (kRange - 1)) % kRange;
      const Word half = random();
      rules.push_back({{{(variable + 1) % kVariables, half | random()}}, {{variable, from, to}}});
      for (std::uint32_t state = 0; state < arcs.size(); ++state) {
        const Word packed = state;
        if (!rules.back().applies_to(layout_.unpack({&packed, 1}))) continue;
        const std::uint32_t next = state ^ (from ^ to) << 2 * variable;
        if (std::ranges::count(arcs[state], next) == 0) arcs[state].push_back(next);
      }
    }
    back_ = reversed(arcs);
  }

  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return false; }
  double state_bound() const override { return 64; }
  void expand(StateBatch states, Direction direction, Children& children) const override {
    for (const Word state : states) {
      for (const Word next : (direction == Direction::forward ? arcs : back_)[state])
        children.add({&next, 1});
    }
  }

  std::vector<Rule> rules;
  Arcs arcs;

 private:
  Layout layout_{kVariables, kRange};
  Arcs back_;
};

using Walk = std::vector<std::uint32_t>;

struct Case {
  explicit Case(unsigned seed)
      : random(seed), domain(std::make_shared<RuleDomain>(random)), problem{domain, {0}} {
    problem.rules = [this] { return domain->rules; };
    problem.list_states = [](const StateVisitor& visit, Runtime&) {
      for (Word state = 0; state < 64 && visit({&state, 1});) ++state;
    };
    if (seed % 3 == 0) {
      problem.goal = {random() % 64};
      return;
    }
    const Word low = random() % 16;
    const Word high = Word{1} << random() % 4;
    problem.goal_tests = {{0, low}, {2, high}};
    problem.is_goal = [=](StateView state) {
      return (low >> state[0] % 4 & high >> state[0] / 16 & 1) != 0;
    };
    problem.list_goals = [this](const StateVisitor& visit, Runtime& runtime) {
      problem.list_states([&](StateView state) { return !problem.is_goal(state) || visit(state); },
                          runtime);
    };
  }

  // By extending every walk that wastes no move.
  std::vector<Walk> shortest_walks() const {
    const std::vector<int> distances = plain_distances(domain->arcs, 0);
    for (std::vector<Walk> walks{{0}}; !walks.empty();) {
      std::vector<Walk> arrived;
      std::vector<Walk> longer;
      for (const Walk& walk : walks) {
        if (problem.reaches_goal_at(State{walk.back()})) arrived.push_back(walk);
        for (const std::uint32_t next : domain->arcs[walk.back()]) {
          if (distances[next] == std::ssize(walk)) longer.emplace_back(walk).push_back(next);
        }
      }
      std::ranges::sort(arrived);
      if (!arrived.empty()) return arrived;
      walks = longer;
    }
    return {};
  }

  std::mt19937 random;
  std::shared_ptr<RuleDomain> domain;
  Problem problem;
};

TEST(GoalSets, EveryMethodFindsAShortestWalk) {
  Runtime runtime({.threads = 2});
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Case each(seed);
    const std::vector<Walk> walks = each.shortest_walks();
    for (const Method method :
         {Method::automatic, Method::bfs, Method::bidirectional, Method::dense, Method::astar,
          Method::idastar, Method::symbolic, Method::stubborn}) {
      SCOPED_TRACE(testing::Message() << seed << " by " << name_of(method));
      const Outcome outcome = solve(each.problem, {.method = method}, runtime);
      ASSERT_EQ(outcome.status, walks.empty() ? Status::unsolvable : Status::solved);
      if (walks.empty()) continue;
      EXPECT_EQ(outcome.length, walks.front().size() - 1);
      EXPECT_EQ(std::ranges::count(walks, vertices_on(outcome.path)), 1);
    }
  }
}

TEST(ShortestPaths, AreCountedAndListedInOrder) {
  Runtime runtime({.threads = 3});
  std::size_t most = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    const Case each(seed);
    const std::vector<Walk> walks = each.shortest_walks();
    if (walks.empty()) continue;
    most = std::max(most, walks.size());
    const Outcome solved =
        solve(each.problem, {.method = seed % 2 == 0 ? Method::symbolic : Method::bfs}, runtime);
    const ShortestPaths paths(each.problem, solved, runtime);
    EXPECT_EQ(paths.count(), walks.size());
    std::vector<Walk> listed;
    paths.for_each([&](const Path& path) {
      listed.push_back(vertices_on(path));
      return true;
    });
    EXPECT_EQ(listed, walks);
  }
  EXPECT_GT(most, 10);
}

TEST(Survey, CountsThePartsThatReachEachOther) {
  Runtime runtime({.threads = 2});
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Case each(seed);
    const Arcs back = reversed(each.domain->arcs);
    std::size_t least_of_theirs = 0;
    for (std::uint32_t state = 0; state < 64; ++state) {
      const std::vector<int> away = plain_distances(each.domain->arcs, state);
      const std::vector<int> home = plain_distances(back, state);
      std::uint32_t first = 0;
      while (away[first] < 0 || home[first] < 0) ++first;
      least_of_theirs += first == state;
    }
    Outcome explored = explore(each.problem, {}, runtime);
    Survey found;
    survey(each.problem, false, {}, runtime, explored, found);
    EXPECT_EQ(found.strong_components, least_of_theirs) << seed;
  }
}

}  // namespace
}  // namespace geodesic
