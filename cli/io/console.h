#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "cli/io/last_words.h"
#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "engine/model/errors.h"
#include "engine/patterns/pattern_tables.h"
#include "engine/runtime/machine.h"
#include "engine/runtime/runtime.h"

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
    if (for_small_job) return *for_small_job;
    if (!asked.threads) asked.threads = share.cores;
    if (!asked.memory_limit) asked.memory_limit = default_memory_limit(share.processes);
    guard_memory(*asked.memory_limit);
    asked.interrupt = &interrupted;
    asked.table_cache = table_cache;
    asked.on_progress = [this](const Progress& now) { messages.progress(now); };
    return asked;
  }

  void poll() const {
    if (interrupted) throw LimitReached(Limit::interrupt);
  }

  Output out;
  Messages messages;
  const std::atomic<bool>& interrupted;
  TableCache* table_cache = nullptr;
  Share share = {};
  Ranks* ranks = nullptr;  // if this process is one of several that run the command
  std::optional<RuntimeSettings> for_small_job = std::nullopt;  // see commands/small_jobs.h
};

}  // namespace geodesic::cli
