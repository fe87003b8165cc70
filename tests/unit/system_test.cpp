// What the CPU back end takes from the system: threads and memory.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <fstream>
#include <future>
#include <thread>

#include "fft/cpu/workers.hpp"
#include "fft/os.hpp"
#include "tests/support/scratch_folder.hpp"

namespace spindrift::fft {
namespace {

TEST(Workers, StayBelowTheirCountWhenManyThreadsCall) {
  for (const int threads : {1, 2, 0}) {
    cpu::Workers workers(threads);
    std::atomic<int> strays = 0;
    const auto call = [&] {
      workers.for_each(20, [&](std::int64_t /*item*/, int worker) {
        strays += worker < 0 || worker >= workers.count() ? 1 : 0;
        std::this_thread::sleep_for(std::chrono::microseconds(200));
      });
    };
    std::array<std::future<void>, 6> callers;
    std::ranges::generate(callers, [&] { return std::async(std::launch::async, call); });
    std::ranges::for_each(callers, &std::future<void>::get);
    EXPECT_EQ(strays, 0) << threads;
  }
}

TEST(UsableMemory, IsTheLeastThatAnyEnclosingControlGroupAllows) {
  const test::ScratchFolder root;
  const auto write = [&](const std::filesystem::path& file, const char* text) {
    create_directories((root.path() / file).parent_path());
    std::ofstream(root.path() / file) << text;
  };
  const std::size_t installed = os::usable_memory(root.path());
  EXPECT_GT(installed, 100'000'000);

  write("proc/self/cgroup", "1:cpu:/other\n0::/user/my job\n");
  write("sys/fs/cgroup/user/my job/memory.max", "max\n");
  EXPECT_EQ(os::usable_memory(root.path()), installed);
  write("sys/fs/cgroup/memory.max", "3000000\n");
  EXPECT_EQ(os::usable_memory(root.path()), 3'000'000);
  write("sys/fs/cgroup/user/memory.max", "2000000\n");
  EXPECT_EQ(os::usable_memory(root.path()), 2'000'000);
}

}  // namespace
}  // namespace spindrift::fft
