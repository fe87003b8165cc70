#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "spindrift/device.hpp"
#include "spindrift/error.hpp"

namespace spindrift::demo {

/// Prints on standard output. Throws if that fails, as on a full disk.
void print(std::string_view text);
/// Throws if anything that was printed there, by whatever means, was lost.
void flush_output();

/// Prints a line on standard error, after the program's name.
void report(std::string_view message);

/// Says why the fastest path is not in use, unless it is, or the user asked for the CPU.
void report_fallback(Backend asked, std::string_view reason);

/// Gives any exception a kind, a cause and a fix.
Error as_error(const std::exception& exception);

/// A line that counts finished steps. It shows only on a terminal, and is wiped at the end.
class Progress {
 public:
  Progress(std::string noun, std::int64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance();

 private:
  using Clock = std::chrono::steady_clock;

  std::string noun_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  bool visible_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_{};
};

}  // namespace spindrift::demo
