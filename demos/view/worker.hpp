#pragma once

#include <chrono>
#include <future>

namespace spindrift::demo {

/// Whether get() would return at once.
template <class Result>
bool has_finished(const std::future<Result>& work) {
  return work.valid() && work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace spindrift::demo
