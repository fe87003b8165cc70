#include <limits>

#include "spindrift/plan.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::test {
namespace {

using Number = std::complex<float>;

template <class From, class To>
concept Runnable = requires(ComplexPlan<float> plan, From from, To to) { plan.run(from, to); };
template <class From, class To>
concept Uploadable = requires(Device device, From from, To to) { upload(device, from, to); };

// The classic slips do not compile: swapped sides of a copy, mixed memories, the wrong precision.
static_assert(Uploadable<std::vector<Number>&, DeviceView<Number>>);
static_assert(!Uploadable<DeviceView<Number>, std::vector<Number>&>);
static_assert(Runnable<DeviceView<Number>, DeviceView<Number>>);
static_assert(!Runnable<std::span<Number>, DeviceView<Number>>);
static_assert(!Runnable<DeviceView<Number>, DeviceView<const Number>>);
static_assert(!Runnable<DeviceView<std::complex<double>>, DeviceView<std::complex<double>>>);

using PlanRefusals = OnTargets;
SPINDRIFT_RUN_ON(PlanRefusals, both_backends());

TEST_P(PlanRefusals, AWrongOptionIsNamed) {
  const Device device(options());
  constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();
  constexpr std::size_t longest = limits::plan_length;
  const std::vector<std::pair<PlanOptions, std::string>> cases{
      {{.shape = {}}, "0 lengths"},
      {{.shape = {2, 2, 2, 2}}, "4 lengths"},
      {{.shape = {4, 0}}, "length cannot be 0"},
      {{.shape = {longest + 1}}, "from 1 to 134217728"},
      {{.shape = {4}, .batch = 0}, "batch cannot be 0"},
      {{.shape = {longest, longest, longest}}, "at most 1073741824 elements"},
      {{.shape = {4}, .batch = huge / 4 + 2}, "too large"},
      {{.shape = {4, 4}, .input = {.row = huge, .batch = 16}}, "too large"},
      {{.shape = {4, 4}, .output = {.batch = huge}}, "too large"},
      {{.shape = {4, 8}, .input = {.row = 7}}, "input's row stride of 7"},
      {{.shape = {4, 8}, .batch = 2, .output = {.batch = 31}}, "Give 32 or more"}};
  for (const auto& wrong : cases) {
    EXPECT_THAT([&] { ComplexPlan<float>(device, Direction::forward, wrong.first); },
                refused(wrong.second));
  }
  EXPECT_EQ(device.state().allocations, 0);
}

TEST_P(PlanRefusals, AWrongViewIsRefusedBeforeAnythingRuns) {
  const Device device(options());
  const ComplexPlan<float> plan(device, Direction::forward, {.shape = {4, 8}});
  const std::vector<Number> values = noise<Number>(100, 1);
  const DeviceArray<Number> array(device, values.size());
  upload(device, values, array.view());
  const auto part = [&](std::size_t first, std::size_t count) {
    return array.view().subview(first, count);
  };
  EXPECT_THAT([&] { plan.run(part(0, 31), part(50, 32)); },
              refused("input has 31 elements, and the plan takes 32"));
  EXPECT_THAT([&] { plan.run(part(0, 32), part(50, 33)); }, refused("output has 33"));
  EXPECT_THAT([&] { plan.run_in_place(array.view()); }, refused("data has 100"));
  EXPECT_THAT([&] { plan.run(part(0, 32), part(31, 32)); }, refused("overlap"));
  EXPECT_THAT([&] { plan.run(part(31, 32), part(0, 32)); }, refused("overlap"));
  EXPECT_THAT([&] { plan.run(part(0, 32), part(0, 32)); }, refused("run_in_place"));
  EXPECT_THAT([&] { plan.run_in_place(DeviceView<Number>(nullptr, 32)); }, refused("null"));
  std::vector<Number> after(values.size());
  download(device, array.view(), after);
  EXPECT_EQ(after, values);

  EXPECT_NO_THROW(plan.run(part(0, 32), part(32, 32)));
}

TEST_P(PlanRefusals, InPlaceNeedsRowsAtTheSameBytes) {
  const Device device(options());
  std::vector<float> data(4 * padded_row(8));
  EXPECT_THAT([&] { RealToComplexPlan<float>(device, {.shape = {4, 8}}).run_in_place(data); },
              refused("row stride of 10"));
  const RealToComplexPlan<float> padded(device, {.shape = {4, 8}, .input = {.row = padded_row(8)}});
  EXPECT_EQ(padded.input_size(), data.size());
  EXPECT_NO_THROW(padded.run_in_place(data));
}

TEST_P(PlanRefusals, APlanThatDoesNotFitLeaksNothing) {
  DeviceOptions limited = options();
  limited.memory_limit = 100'000;
  const Device device(limited);
  EXPECT_THAT([&] { ComplexToRealPlan<double>(device, {.shape = {639, 639}}); },
              fails_with(ErrorKind::out_of_memory, "memory limit"));
  EXPECT_EQ(device.state().memory_in_use, 0);
}

TEST(PlanRefusal, MemoryOfTheWrongPlaceIsRefused) {
  SPINDRIFT_SKIP_WITHOUT(DeviceOptions{.backend = Backend::cuda});
  const Device cpu({.backend = Backend::cpu});
  const Device gpu({.backend = Backend::cuda});
  const Device other({.backend = Backend::cuda, .cuda = {.private_context = true}});
  const auto run = [](const Device& device, DeviceView<Number> view) {
    return [=] {
      ComplexPlan<float>(device, Direction::forward, {.shape = {view.size()}}).run_in_place(view);
    };
  };
  const DeviceArray<Number> on_cpu(cpu, 64);
  const DeviceArray<Number> on_gpu(gpu, 64);
  EXPECT_THAT(run(cpu, on_gpu.view()), refused("this device is the CPU"));
  EXPECT_THAT(run(gpu, on_cpu.view()), refused("not of a GPU's memory"));
  EXPECT_THAT(run(other, on_gpu.view()), refused("another CUDA context"));
  EXPECT_THAT(run(gpu, DeviceView<Number>(on_gpu.address(), 512)), refused("allocation ends"));
  EXPECT_NO_THROW(run(Device({.backend = Backend::cuda}), on_gpu.view())());
}

}  // namespace
}  // namespace spindrift::test
