#pragma once

#include <cstdint>
#include <memory>

namespace spindrift::fft::cpu {

/// The threads of one device, drawn from the pool that oneTBB shares with the rest of the process.
class Workers {
 public:
  /// 0: one for each core.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int count() const { return count_; }

  /// Calls work(item, worker) for each item below `items`, and waits. No two calls that run at one
  /// time have the same `worker`, which is below count(), even if several threads call this.
  template <class Work>
  void for_each(std::int64_t items, const Work& work) {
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

}  // namespace spindrift::fft::cpu
