#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/model/problem.h"

namespace geodesic {

// The domain whose moves are these rules, over every combination of the layout's values. It finds
// out whether they can be undone. Throws InputError for a rule that does not fit the layout.
std::shared_ptr<const Domain> domain_of_rules(const Layout& layout, const std::vector<Rule>& rules);

// For each variable, the set of values that pass all its tests.
std::vector<Word> allowed_values(const Layout& layout, std::span<const Rule::Test> tests);

// Lists the states that pass the tests.
StateLister combinations_passing(const Layout& layout, std::span<const Rule::Test> tests = {},
                                 ListShare share = {});

}  // namespace geodesic
