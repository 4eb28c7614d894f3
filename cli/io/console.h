#pragma once

#include <atomic>
#include <string>

#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "engine/core/limit.h"
#include "engine/runtime/runtime.h"
#include "puzzles/text/text_file.h"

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

  // Reading it throws LimitReached on an interrupt, though it may be endless or stalled.
  TextFile open(const std::string& path) const {
    return TextFile(path, [this] {
      if (interrupted) throw LimitReached(Limit::interrupt);
    });
  }

  Output out;
  Messages messages;
  const std::atomic<bool>& interrupted;
  TableCache* table_cache = nullptr;
  Ranks* ranks = nullptr;  // if this process is one of several that run the command
};

}  // namespace geodesic::cli
