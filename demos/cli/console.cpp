#include "demos/cli/console.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>
#include <utility>

#include "demos/platform/system.hpp"

namespace spindrift::demo {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";

void require_printed(bool printed) {
  if (!printed) {
    throw Error(ErrorKind::failed,
                fmt::format("Standard output could not be written: {}.",
                            std::generic_category().message(errno)),
                "Make room on the disk, or send it somewhere else.");
  }
}

}  // namespace

void print(std::string_view text) {
  require_printed(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush_output() { require_printed(std::fflush(stdout) == 0 && std::ferror(stdout) == 0); }

void report(std::string_view message) {
  std::fprintf(stderr, "spindrift: %.*s\n", static_cast<int>(message.size()), message.data());
}

void report_fallback(Backend asked, std::string_view reason) {
  if (asked != Backend::cpu && !reason.empty()) {
    report(reason);
  }
}

Error as_error(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) {
    return *error;
  }
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
    return {ErrorKind::out_of_memory, "The host is out of memory.", "Choose a smaller size."};
  }
  return {ErrorKind::failed, fmt::format("Something unforeseen failed: {}.", exception.what()),
          "Please report it, with the command that you gave."};
}

Progress::Progress(std::string noun, std::int64_t total)
    : noun_(std::move(noun)), total_(total), visible_(stderr_is_terminal()) {}

Progress::~Progress() {
  if (visible_) {
    std::fputs(wipe_line, stderr);
  }
}

void Progress::advance() {
  ++done_;
  const Clock::time_point now = Clock::now();
  if (!visible_ || now - shown_ < std::chrono::milliseconds(100)) {
    return;
  }
  shown_ = now;
  const std::chrono::duration<double> left = (now - start_) / done_ * (total_ - done_);
  // The cursor goes back, so that a line of standard output overwrites this one.
  fmt::print(stderr, "{}{} of {} {}, {:.0f} s left\r", wipe_line, done_, total_, noun_,
             left.count());
}

}  // namespace spindrift::demo
