#include "fft/cuda/context.hpp"

#include <algorithm>

#include "spindrift/sea.hpp"
#include "tests/gpu/on_gpu.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::test {
namespace {

using fft::cuda::address_of;
using testing::ElementsAre;

using Contexts = OnGpu;

TEST_F(Contexts, EachKindGivesTheSameSeaAndLeavesTheStackAlone) {
  const HostContext host(driver());
  CUstream stream = nullptr;
  driver().check(driver().stream_create(&stream, CU_STREAM_NON_BLOCKING));
  const std::vector<std::pair<ContextKind, CudaOptions>> ways{
      {ContextKind::primary, {}},
      {ContextKind::owned, {.private_context = true}},
      {ContextKind::adopted, {.context = host.get()}},
      {ContextKind::adopted, {.context = host.get(), .stream = stream}}};
  std::vector<std::vector<float>> results;
  for (const auto& [kind, cuda] : ways) {
    {
      const Device device({.backend = Backend::cuda, .timings = true, .cuda = cuda});
      EXPECT_EQ(device.info().context_kind, kind);
      EXPECT_EQ(device.cuda_context() == host.get(), kind == ContextKind::adopted);
      Sea sea(device, {.resolution = 32});
      sea.read(1, results.emplace_back(sea.field_count()));
      EXPECT_EQ(device.state().pushed_now, 0);
    }
    EXPECT_THAT(context_stack(driver()), ElementsAre(host.get()));
    EXPECT_EQ(results.back(), results.front());
  }
  EXPECT_THAT([&] { Device({.cuda = {.stream = stream}}); },
              fails_with(ErrorKind::invalid_input, "another CUDA context"));
}

TEST_F(Contexts, PlansCrossThreadsThatHaveAnotherContextCurrentOrNone) {
  const HostContext lent(driver());
  const HostContext other(driver());
  const std::vector<Number> signal = noise<Number>(1000, 1);
  for (const CudaOptions& cuda :
       {CudaOptions{}, CudaOptions{.private_context = true}, CudaOptions{.context = lent.get()}}) {
    for (const std::vector<CUcontext>& stack : {std::vector<CUcontext>{}, {other.get()}}) {
      SCOPED_TRACE(testing::Message() << "private " << cuda.private_context << ", adopted "
                                      << cuda.context << ", stack of " << stack.size());
      const DeviceOptions options{.backend = Backend::cuda, .timings = true, .cuda = cuda};
      expect_transform_of(signal, {.shape = {1000}},
                          tour_on_many_threads(driver(), stack, options, signal));
    }
  }
}

/// By the number of rows, which gives a plan to cuFFT or to our own passes.
class ContextsOfPlans : public Contexts, public testing::WithParamInterface<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(, ContextsOfPlans, testing::Values(48, 96));

TEST_P(ContextsOfPlans, OneSizeWorksInTwoAndInAThirdAfterOneIsDestroyed) {
  const PlanOptions shape{.shape = {GetParam(), 100}};
  const auto in_new_context = [&] {
    const Device device({.backend = Backend::cuda, .cuda = {.private_context = true}});
    return std::make_unique<ComplexPlan<float>>(device, Direction::forward, shape);
  };
  unsigned seed = 0;
  const auto expect_right_in = [&](const char* context, const ComplexPlan<float>& plan) {
    SCOPED_TRACE(context);
    const std::vector<Number> signal = noise<Number>(plan.input_size(), ++seed);
    std::vector<Number> spectrum(signal.size());
    plan.run(signal, spectrum);
    expect_transform_of(signal, shape, spectrum);
  };
  auto first = in_new_context();
  const auto second = in_new_context();
  expect_right_in("the first", *first);
  expect_right_in("the second", *second);
  first.reset();
  expect_right_in("the second, alone", *second);
  const auto third = in_new_context();
  expect_right_in("the third", *third);
  expect_right_in("the second, beside the third", *second);
}

TEST_P(ContextsOfPlans, APlanRunsOnTheHostsPointersInOrderWithItsStream) {
  const HostContext host(driver());  // What is made in it goes with it.
  const PlanOptions shape{.shape = {GetParam(), 100}};
  const std::size_t count = GetParam() * 100;
  const std::size_t bytes = count * sizeof(Number);
  CUstream stream = nullptr;
  void* pinned = nullptr;
  CUdeviceptr plain = 0;
  CUdeviceptr managed = 0;
  CUdeviceptr pooled = 0;
  driver().check(driver().stream_create(&stream, CU_STREAM_NON_BLOCKING));
  driver().check(driver().pinned_allocate(&pinned, bytes));
  driver().check(driver().memory_allocate(&plain, bytes));
  call_by_name<PFN_cuMemAllocManaged_v6000>(driver(), "cuMemAllocManaged", &managed, bytes,
                                            CU_MEM_ATTACH_GLOBAL);
  call_by_name<PFN_cuMemAllocAsync_v11020>(driver(), "cuMemAllocAsync", &pooled, bytes, stream);

  const Device device({.cuda = {.context = host.get(), .stream = stream}});
  EXPECT_EQ(device.cuda_stream(), stream);
  const ComplexPlan<float> plan(device, Direction::forward, shape);
  unsigned seed = 0;
  for (const auto& [name, memory] :
       {std::pair{"plain", plain}, {"managed", managed}, {"pooled", pooled}}) {
    SCOPED_TRACE(name);
    const std::vector<Number> signal = noise<Number>(count, ++seed);
    auto* const carrier = static_cast<Number*>(pinned);
    std::ranges::copy(signal, carrier);
    delay(stream);
    driver().check(driver().copy_to_device(memory, carrier, bytes, stream));
    plan.run_in_place(DeviceView<Number>(static_cast<Number*>(address_of(memory)), count));
    driver().check(driver().copy_to_host(carrier, memory, bytes, stream));
    driver().check(driver().stream_wait(stream));
    expect_transform_of(signal, shape, {carrier, carrier + count});
  }
  driver().check(driver().memory_free(pooled));  // A pool is the GPU's, not the context's.
}

}  // namespace
}  // namespace spindrift::test
