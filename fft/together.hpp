#pragma once

#include <algorithm>
#include <cstdint>
#include <future>
#include <vector>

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

/// The same for make(item) of each item.
template <class Item, class Make>
auto made_for_each(const std::vector<Item>& items, Make make) {
  using Made = decltype(make(items.front()));
  std::vector<std::future<Made>> futures;
  futures.reserve(items.size());
  for (const Item& item : items) {
    futures.push_back(std::async(std::launch::deferred, make, std::cref(item)));
  }
  cpu::Workers(0).for_each(std::ssize(futures),
                           [&](std::int64_t item, int /*worker*/) { futures[item].wait(); });
  std::vector<Made> made(items.size());
  std::ranges::transform(futures, made.begin(), &std::future<Made>::get);
  return made;
}

}  // namespace spindrift::fft
