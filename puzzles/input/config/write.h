#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "puzzles/input/config/value.h"

namespace geodesic {

// A config to be written: an object, whose keys keep their order.
using Document = nlohmann::ordered_json;

// For a table with many keys, since table[name] looks through all that it has.
void add_new_key(Document& table, const std::string& name, Document value);

// The keys of the top level become lower case, so that they can be replaced.
Document document_of(const Value& config);

// TOML that reads back as the same config, with long lists wrapped.
std::string write_toml(const Document& config);

}  // namespace geodesic
