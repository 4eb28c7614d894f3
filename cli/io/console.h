#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "cli/memory_guard.h"
#include "engine/core/limit.h"
#include "engine/runtime/machine.h"
#include "engine/runtime/runtime.h"
#include "puzzles/text/text_file.h"

namespace geodesic::cli {

class Ranks;

// Of a machine on which a launcher has started several processes.
struct Share {
  int processes = 1;
  std::optional<int> cores = std::nullopt;  // for each
};

// How a command reaches its user, and the user it.
struct Console {
  // `asked`, with this console's interrupt, tables and progress line, and its share of the machine
  // by default. Notices are the caller's. The memory guard follows the limit.
  RuntimeSettings connect(RuntimeSettings asked) {
    if (!asked.threads) asked.threads = share.cores;
    if (!asked.memory_limit) asked.memory_limit = default_memory_limit(share.processes);
    guard_memory(*asked.memory_limit);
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
  Share share = {};
  Ranks* ranks = nullptr;  // if this process is one of several that run the command
};

}  // namespace geodesic::cli
