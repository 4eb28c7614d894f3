#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/plan/methods.h"

namespace geodesic {

// What to run for a question, and why.
struct Plan {
  Method method = Method::automatic;  // which here stands for the portfolio
  std::string reason;                 // empty if the request named the method
  std::vector<Attempt> attempts;      // they race, if there are several

  Method favourite = method;  // to win, if that can be told

  static Plan by(Method method, const Question& question, std::string reason = "");
};

// Throws InputError if the request names a method or a heuristic that cannot serve the question.
void check_request(const Question& question);

// The method that a request leaves to no doubt: it names one, or a heuristic.
std::optional<Method> settled_method(const Question& question);

// The only place where a method is chosen. It may probe the problem for some milliseconds.
Plan make_plan(const Question& question, Runtime& runtime);

// Of the plan for a single process, what suits a cluster. One rank first runs any race for a
// while, and then all run one method.
struct ClusterPlan {
  std::vector<Attempt> trial;
  Method shared;
};
ClusterPlan plan_for_cluster(const Question& alone, int ranks, Runtime& runtime);

}  // namespace geodesic
