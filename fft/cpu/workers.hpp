#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "spindrift/memory.hpp"

namespace spindrift::fft::cpu {

inline constexpr std::size_t cache_line = 64;

/// The threads of one device, drawn from the pool that oneTBB shares with the rest of the process.
class Workers {
 public:
  /// 0: one for each core.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int count() const { return count_; }

  /// Calls work(item, worker) for each item below `items`, and waits. `worker` is below count(),
  /// and no two of these calls that run at one time have the same.
  template <class Work>
  void for_each(std::int64_t items, const Work& work) {
    // An arena of one would let a second caller in, as worker 1.
    if (items == 1 || count_ == 1) {
      for (std::int64_t item = 0; item < items; ++item) {
        work(item, 0);
      }
      return;
    }
    run(items, &work, [](const void* erased, std::int64_t item, int worker) {
      (*static_cast<const Work*>(erased))(item, worker);
    });
  }

 private:
  using Call = void (*)(const void* work, std::int64_t item, int worker);
  void run(std::int64_t items, const void* work, Call call);

  struct Arena;
  int count_;
  std::unique_ptr<Arena> arena_;
};

/// Memory for each worker, in cache lines of its own. It serves one for_each() at a time.
class WorkerScratch {
 public:
  WorkerScratch(const std::shared_ptr<Executor>& executor, const Workers& workers,
                std::size_t bytes)
      : bytes_((bytes / cache_line + 1) * cache_line), memory_(executor, workers.count(), bytes_) {}

  [[nodiscard]] std::byte* of(int worker) const {
    return static_cast<std::byte*>(memory_.address()) + worker * bytes_;
  }

 private:
  std::size_t bytes_;
  DeviceMemory memory_;
};

}  // namespace spindrift::fft::cpu
