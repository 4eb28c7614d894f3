#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/generate/product.h"
#include "cli/options.h"

namespace geodesic::cli {

struct Delivered {
  std::vector<std::string> files;
  std::string text;    // the config, if there is no --output
  std::string length;  // "25 moves", with what else is known of them
};

// Throws InputError if what the options ask for could not be written where they say.
void check_destination(const Options& options);

// Throws InputError if --output would replace this file.
void check_not_replaced(const std::filesystem::path& input, const Options& options);

// Writes the product that is number `index`, from 0, of those asked for.
Delivered deliver(Product product, std::size_t index, const Options& options, Poll poll);

}  // namespace geodesic::cli
