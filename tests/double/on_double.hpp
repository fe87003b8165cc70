#pragma once

#include <functional>

#include "fft/os.hpp"
#include "tests/double/cuda_double.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/scratch_folder.hpp"

namespace spindrift::test {

/// Starts each test on a healthy double, and expects it to end with no handle left and no breach.
class OnDouble : public testing::Test {
 protected:
  void SetUp() override {
    cuda_double::set({});
    expected_breaches_ = cuda_double::report().breaches.size();
  }

  void TearDown() override {
    const cuda_double::Report report = cuda_double::report();
    EXPECT_THAT(report.handles, testing::IsEmpty());
    EXPECT_THAT(report.breaches, testing::SizeIs(expected_breaches_));
  }

  void expect_breaches(std::size_t count) { expected_breaches_ += count; }

  static std::filesystem::path folder(const char* name = "complete") {
    return fft::os::own_folder() / "double" / name;
  }

  [[nodiscard]] DeviceOptions options(CudaOptions cuda = {}, const char* name = "complete") const {
    cuda.library_folder = folder(name);
    cuda.cache_folder = cache_.path();
    return {.backend = Backend::cuda, .cuda = cuda};
  }

  /// Fails the first allocation of `attempt`, then the second, and so on until it needs no more.
  /// Each time it must say so and give back what it took, and `afterwards` must work.
  static void fail_each_allocation(const std::function<void()>& attempt,
                                   const std::function<void()>& afterwards = {}) {
    for (int failing = 1;; ++failing) {
      SCOPED_TRACE(testing::Message() << "allocation " << failing);
      const std::vector<std::string> before = cuda_double::report().handles;
      cuda_double::set({.failing_allocation = failing});
      try {
        attempt();
        EXPECT_EQ(cuda_double::report().allocations, failing - 1) << "A failure went unreported.";
        EXPECT_GT(failing, 1) << "Nothing was allocated.";
        cuda_double::set({});
        return;
      } catch (const Error& error) {
        ASSERT_EQ(error.kind(), ErrorKind::out_of_memory) << error.what();
      }
      EXPECT_THAT(cuda_double::report().handles, testing::UnorderedElementsAreArray(before));
      cuda_double::set({});
      if (afterwards) {
        afterwards();
        EXPECT_GT(cuda_double::report().launches, 0);
      }
    }
  }

 private:
  ScratchFolder cache_;
  std::size_t expected_breaches_ = 0;
};

}  // namespace spindrift::test
