#pragma once

#include <atomic>

#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "engine/runtime/runtime.h"

namespace geodesic::cli {

class Ranks;

// How a command reaches its user, and the user it.
struct Console {
  // `asked`, with this console's interrupt, tables and progress line. Notices are the caller's.
  RuntimeSettings connect(RuntimeSettings asked) {
    asked.interrupt = &interrupted;
    asked.table_cache = table_cache;
    asked.on_progress = [this](const Progress& now) { messages.progress(now); };
    return asked;
  }

  Output out;
  Messages messages;
  const std::atomic<bool>& interrupted;
  TableCache* table_cache = nullptr;
  Ranks* ranks = nullptr;  // if this process is one of several that run the command
};

}  // namespace geodesic::cli
