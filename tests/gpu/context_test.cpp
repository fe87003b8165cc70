#include "fft/cuda/context.hpp"

#include "fft/cuda/libraries.hpp"
#include "spindrift/sea.hpp"
#include "tests/support/devices.hpp"

namespace spindrift::fft::cuda {
namespace {

/// A host program with a context of its own, which it keeps current.
class HostContext : public testing::Test {
 protected:
  void SetUp() override {
    SPINDRIFT_SKIP_WITHOUT(DeviceOptions{.backend = Backend::cuda});
    driver_ = std::make_unique<Driver>(chosen_folder({}));
    driver().check(driver().context_create(&context_, 0, 0));
  }

  void TearDown() override {
    if (driver_) {
      EXPECT_TRUE(driver().context_destroy(context_));
    }
  }

  void expect_only_the_hosts_context_on_the_stack() const {
    CUcontext top = nullptr;
    ASSERT_TRUE(driver().context_pop(&top));
    EXPECT_EQ(top, context_);
    EXPECT_FALSE(driver().context_pop(&top));
    ASSERT_TRUE(driver().context_push(context_));
  }

  [[nodiscard]] const Driver& driver() const { return *driver_; }
  [[nodiscard]] CUcontext context() const { return context_; }

 private:
  std::unique_ptr<Driver> driver_;
  CUcontext context_ = nullptr;
};

TEST_F(HostContext, EachKindOfContextGivesTheSameSeaAndLeavesTheStackAlone) {
  CUstream stream = nullptr;
  driver().check(driver().stream_create(&stream, CU_STREAM_NON_BLOCKING));
  const std::vector<std::pair<ContextKind, CudaOptions>> ways{
      {ContextKind::primary, {}},
      {ContextKind::owned, {.private_context = true}},
      {ContextKind::adopted, {.context = context()}},
      {ContextKind::adopted, {.context = context(), .stream = stream}}};
  std::vector<std::vector<float>> results;
  for (const auto& [kind, cuda] : ways) {
    {
      const Device device({.backend = Backend::cuda, .timings = true, .cuda = cuda});
      EXPECT_EQ(device.info().context_kind, kind);
      EXPECT_EQ(device.cuda_context() == context(), kind == ContextKind::adopted);
      expect_only_the_hosts_context_on_the_stack();
      Sea sea(device, {.resolution = 32});
      sea.read(1, results.emplace_back(sea.field_count()));
      EXPECT_THROW(DeviceArray<float>(device, std::size_t{1} << 42), Error);
      expect_only_the_hosts_context_on_the_stack();
      EXPECT_EQ(device.state().pushed_now, 0);
    }
    expect_only_the_hosts_context_on_the_stack();
    EXPECT_EQ(results.back(), results.front());
  }
  EXPECT_THAT([&] { Device({.cuda = {.stream = stream}}); },
              test::fails_with(ErrorKind::invalid_input, "another CUDA context"));
}

}  // namespace
}  // namespace spindrift::fft::cuda
