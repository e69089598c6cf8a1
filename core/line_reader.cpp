#include "core/line_reader.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include <poll.h>
#include <unistd.h>

#include "core/interrupt.h"
#include "core/stopwatch.h"

namespace mctsnet {

LineReader::Result LineReader::read(std::string& line, double seconds) {
  constexpr int kMomentMs = 50;
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  for (const Stopwatch watch;;) {
    stop_if_interrupted();
    const std::size_t length = std::min(received_.find('\n'), received_.size());
    const bool is_whole = length < received_.size() || (has_ended_ && length > 0);
    if (is_whole || length > kMaxLineBytes) {
      line = received_.substr(0, length);
      received_.erase(0, length + 1);
      if (std::exchange(skips_line_, !is_whole)) continue;
      if (line.ends_with('\r')) line.pop_back();
      if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
      return length > kMaxLineBytes ? Result::kTooLong : Result::kLine;
    }
    if (has_ended_) return Result::kEnd;
    if (watch.seconds() >= seconds) return Result::kTimeUp;
    receive(kMomentMs);
  }
}

bool LineReader::awaits(int milliseconds) {
  stop_if_interrupted();
  if (received_.empty() && !has_ended_) receive(milliseconds);
  return !received_.empty() || has_ended_;
}

void LineReader::receive(int milliseconds) {
  pollfd waiting{.fd = descriptor_, .events = POLLIN};
  if (poll(&waiting, 1, milliseconds) <= 0) return;
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(descriptor_, bytes.data(), bytes.size());
  if (count > 0) received_.append(bytes.data(), count);
  has_ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

}  // namespace mctsnet
