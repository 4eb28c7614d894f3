#include "puzzles/input/text/byte_stream.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <string_view>
#include <system_error>
#include <utility>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

constexpr std::string_view kGzipMagic = "\x1F\x8B";
constexpr int kGzipWindowBits = 16 + MAX_WBITS;

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& path, std::function<void()> poll)
    : name_(path == "-" ? "<stdin>" : path),
      poll_(std::move(poll)),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ >= 0) return;
  const int cause = errno;
  poll_();
  fail(std::generic_category().message(cause));
}

ByteStream::~ByteStream() {
  if (gzip_) inflateEnd(gzip_.get());
  close(descriptor_);
}

void ByteStream::fail(const std::string& cause) const {
  throw InputError(name_ + ": cannot be read: " + cause);
}

// Returns false at the end of the file.
bool ByteStream::refill() {
  const bool is_first = bytes_read_ == 0;
  buffer_.resize(std::size_t{64} << 10);
  std::size_t size = 0;
  for (ssize_t count = -1; count != 0 && size < kGzipMagic.size();) {
    count = ::read(descriptor_, buffer_.data() + size, buffer_.size() - size);
    const int cause = errno;
    poll_();
    if (count < 0 && cause != EINTR) fail(std::generic_category().message(cause));
    size += std::max<ssize_t>(count, 0);
  }
  bytes_read_ += size;
  unread_ = std::span(buffer_).first(size);
  if (is_first && std::string_view(buffer_.data(), size).starts_with(kGzipMagic)) {
    gzip_ = std::make_unique<z_stream>();
    if (inflateInit2(gzip_.get(), kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  }
  return size > 0;
}

std::size_t ByteStream::unpack(std::span<char> out) {
  if (std::exchange(is_between_members_, false)) {
    if (unread_.front() != kGzipMagic.front()) fail("other data follows its gzip data");
    inflateReset(gzip_.get());
  }
  gzip_->next_in = reinterpret_cast<Bytef*>(unread_.data());
  gzip_->avail_in = unread_.size();
  gzip_->next_out = reinterpret_cast<Bytef*>(out.data());
  gzip_->avail_out = out.size();
  const int status = inflate(gzip_.get(), Z_NO_FLUSH);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_OK && status != Z_STREAM_END) fail("its gzip data is damaged");
  is_between_members_ = status == Z_STREAM_END;
  unread_ = unread_.last(gzip_->avail_in);
  return out.size() - gzip_->avail_out;
}

std::size_t ByteStream::read(std::span<char> out) {
  std::size_t size = 0;
  while (size < out.size()) {
    if (unread_.empty() && !refill()) {
      if (gzip_ && !is_between_members_) fail("its gzip data ends early; the file is cut off");
      break;
    }
    if (gzip_) {
      size += unpack(out.subspan(size));
    } else {
      const std::size_t count = std::min(unread_.size(), out.size() - size);
      std::ranges::copy(unread_.first(count), out.data() + size);
      unread_ = unread_.subspan(count);
      size += count;
    }
  }
  poll_();
  return size;
}

}  // namespace geodesic
