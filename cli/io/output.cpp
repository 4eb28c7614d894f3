#include "cli/io/output.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <string_view>

namespace geodesic::cli {

bool Output::wait_for_reader() const {
  constexpr int kPatienceMilliseconds = 1000;
  pollfd target{descriptor_, POLLOUT, 0};
  return poll(&target, 1, kPatienceMilliseconds) != 0;
}

void Output::flush() {
  for (std::string_view rest = pending_; !rest.empty();) {
    std::size_t size = rest.size();
    if (interrupted_) {
      // The last report is still due, but a reader that has stalled must not keep us alive.
      if (!wait_for_reader()) throw OutputError(EINTR);
      size = std::min<std::size_t>(size, PIPE_BUF);  // so much fits without blocking
    }
    const ssize_t written = write(descriptor_, rest.data(), size);
    if (written >= 0) {
      rest.remove_prefix(written);
    } else if (errno == EAGAIN) {
      wait_for_reader();
    } else if (errno != EINTR) {
      throw OutputError(errno);
    }
  }
  pending_.clear();
}

void Output::confirm() const {
  const int copy = dup(descriptor_);
  if (copy >= 0 && close(copy) != 0) throw OutputError(errno);
}

}  // namespace geodesic::cli
