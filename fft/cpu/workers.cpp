#include "fft/cpu/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <vector>

#ifdef SPINDRIFT_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace spindrift::fft::cpu {
namespace {

/// Tells ThreadSanitizer of an order that oneTBB keeps, since it cannot see into that library: what
/// comes before any release() happens before what follows a later acquire().
struct Order {
#ifdef SPINDRIFT_THREAD_SANITIZER
  void release() { __tsan_release(this); }
  void acquire() { __tsan_acquire(this); }
#else
  void release() {}
  void acquire() {}
#endif
};

int cores() {
#ifdef SPINDRIFT_THREAD_SANITIZER
  // oneTBB reads the process's cores once, whichever thread asks first. This shows that order too.
  static std::once_flag asked;
  std::call_once(asked, [] { static_cast<void>(tbb::info::default_concurrency()); });
#endif
  return tbb::info::default_concurrency();
}

}  // namespace

struct Workers::Arena : tbb::task_arena {
  explicit Arena(int count) : task_arena(count), turns(count) {}

  /// A worker's number passes from thread to thread, and its scratch memory with it.
  std::vector<Order> turns;
};

Workers::Workers(int threads)
    : count_(threads > 0 ? std::min(threads, cores()) : cores()),
      arena_(std::make_unique<Arena>(count_)) {
  arena_->initialize();
}

Workers::~Workers() = default;

void Workers::run(std::int64_t items, const void* work, Call call) {
  Order start;
  Order finish;
  start.release();
  arena_->execute([&] {
    tbb::parallel_for(std::int64_t{0}, items, [&](std::int64_t item) {
      const int worker = tbb::this_task_arena::current_thread_index();
      start.acquire();
      arena_->turns[worker].acquire();
      call(work, item, worker);
      arena_->turns[worker].release();
      finish.release();
    });
  });
  finish.acquire();
}

}  // namespace spindrift::fft::cpu
