#include "cli/io/output.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <string_view>

#include "engine/model/errors.h"

namespace geodesic::cli {

bool Output::wait_for_reader() const {
  constexpr int kWaitMilliseconds = 1000;
  pollfd target{descriptor_, POLLOUT, 0};
  return poll(&target, 1, kWaitMilliseconds) != 0;
}

void Output::flush() {
  if (descriptor_ == kHeldBack) return;
  for (std::string_view rest = pending(); !rest.empty();) {
    std::size_t size = rest.size();
    if (interrupted_) {
      // The last report is still due, but a reader that has stalled must not keep us alive.
      if (!wait_for_reader()) throw OutputError(EINTR, target_);
      size = std::min<std::size_t>(size, PIPE_BUF);  // so much fits without blocking
    }
    const ssize_t written = write(descriptor_, rest.data(), size);
    if (written >= 0) {
      rest.remove_prefix(written);
      bytes_written_ += written;
    } else if (errno == EAGAIN) {
      wait_for_reader();
    } else if (errno != EINTR) {
      throw OutputError(errno, target_);
    }
  }
  pending().clear();
}

void Output::redirect(const std::filesystem::path& file) {
  try {
    check_writable(file);
  } catch (const InputError& error) {
    throw std::runtime_error(error.what());  // as for any failure to write
  }
  target_ = file;
  descriptor_ = file_.emplace(draft_.add_draft(file), O_WRONLY).number();
}

void Output::finish() {
  const int copy = dup(descriptor_);
  if (copy >= 0 && close(copy) != 0) throw OutputError(errno, target_);
  if (file_ && (has_result_ || (bytes_written_ > 0 && !std::filesystem::exists(target_))))
    draft_.commit();
  draft_.discard();
}

}  // namespace geodesic::cli
