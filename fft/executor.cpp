#include "fft/executor.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::fft {

Executor::Executor(const DeviceOptions& options, DeviceInfo info)
    : info_(std::move(info)),
      timed_(options.timings),
      memory_limit_(options.memory_limit.value_or(std::numeric_limits<std::size_t>::max())) {}

DeviceState Executor::state() const {
  return {.memory_in_use = memory_in_use_, .allocations = allocations_};
}

void* Executor::allocate(std::size_t bytes) {
  const std::size_t before = memory_in_use_.fetch_add(bytes);
  try {
    if (before + bytes > memory_limit_) {
      throw Error(ErrorKind::out_of_memory,
                  fmt::format("{:.1f} MB more, with {:.1f} MB in use, would pass the memory limit "
                              "of {:.1f} MB.",
                              static_cast<double>(bytes) / 1e6, static_cast<double>(before) / 1e6,
                              static_cast<double>(memory_limit_) / 1e6),
                  "Ask for a smaller size.");
    }
    void* address = allocate_block(bytes);
    ++allocations_;
    return address;
  } catch (...) {
    memory_in_use_ -= bytes;
    throw;
  }
}

void Executor::release(void* address, std::size_t bytes) noexcept {
  release_block(address);
  memory_in_use_ -= bytes;
}

StageScope::StageScope(Executor& executor, std::string_view name, Clock clock)
    : executor_(executor), name_(name) {
  if (executor_.timed()) {
    ticket_ = clock == Clock::device ? executor_.begin_stage(name) : -1;
    start_ = std::chrono::steady_clock::now();
  }
}

StageScope::~StageScope() {
  if (ticket_ >= 0) {
    executor_.end_stage(ticket_);
  } else if (executor_.timed()) {
    const auto elapsed = std::chrono::steady_clock::now() - start_;
    executor_.timings().add(name_, std::chrono::duration<double, std::micro>(elapsed).count());
  }
}

}  // namespace spindrift::fft
