#pragma once

#include <cstdint>
#include <future>

#include "fft/cpu/workers.hpp"

namespace spindrift::fft {

/// A struct of what each maker returns, all made at the same time. With a cold cache, compiling
/// kernels one after another is most of the time to a first frame. The threads are the pool's,
/// since NVIDIA's driver keeps 288 bytes for good for each thread that has loaded a kernel.
template <class Result, class... Makers>
Result made_together(Makers... makers) {
  const auto collect = [](auto... futures) {
    cpu::Workers(0).for_each(sizeof...(futures), [&](std::int64_t item, int /*worker*/) {
      std::int64_t number = 0;
      ((number++ == item ? futures.wait() : void()), ...);
    });
    return Result{futures.get()...};
  };
  return collect(std::async(std::launch::deferred, makers)...);
}

}  // namespace spindrift::fft
