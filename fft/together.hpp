#pragma once

#include <future>

namespace spindrift::fft {

/// A struct of what each maker returns, all made at the same time. With a cold cache, compiling
/// kernels one after another is most of the time to a first frame.
template <class Result, class... Makers>
Result made_together(Makers... makers) {
  const auto collect = [](auto... futures) { return Result{futures.get()...}; };
  return collect(std::async(std::launch::async, makers)...);
}

}  // namespace spindrift::fft
