#include "fft/cpu/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace spindrift::fft::cpu {

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Workers::Workers(int threads)
    : count_(threads > 0 ? std::min(threads, tbb::info::default_concurrency())
                         : tbb::info::default_concurrency()),
      arena_(std::make_unique<Arena>(count_)) {
  arena_->initialize();
}

Workers::~Workers() = default;

void Workers::run(std::int64_t items, const void* work, Call call) {
  arena_->execute([&] {
    tbb::parallel_for(std::int64_t{0}, items, [&](std::int64_t item) {
      call(work, item, tbb::this_task_arena::current_thread_index());
    });
  });
}

}  // namespace spindrift::fft::cpu
