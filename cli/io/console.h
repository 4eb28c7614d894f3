#pragma once

#include <atomic>

#include "cli/io/messages.h"
#include "cli/io/output.h"

namespace geodesic::cli {

// How a command reaches its user, and the user it.
struct Console {
  Output out;
  Messages messages;
  const std::atomic<bool>& interrupted;
};

}  // namespace geodesic::cli
