#include "tests/gpu/host.hpp"

#include <memory>
#include <optional>
#include <thread>

#include "spindrift/plan.hpp"
#include "spindrift/sea.hpp"
#include "tests/support/devices.hpp"

namespace spindrift::test {
namespace {

using Number = std::complex<float>;
using Call = std::function<void()>;

void push_all(const Driver& driver, const std::vector<CUcontext>& stack) {
  for (CUcontext context : stack) {
    driver.check(driver.context_push(context));
  }
}

std::vector<CUcontext> pop_all(const Driver& driver) {
  std::vector<CUcontext> stack;
  for (CUcontext top = nullptr; driver.context_pop(&top) && top != nullptr;) {
    stack.insert(stack.begin(), top);
  }
  return stack;
}

}  // namespace

HostContext::HostContext(const Driver& driver, const char* creator, CUdevice gpu)
    : driver_(driver) {
  if (creator != nullptr) {
    call_by_name<PFN_cuGLCtxCreate_v3020>(driver, creator, &handle_, 0, gpu);
  } else {
    driver.check(driver.context_create(&handle_, 0, gpu));
  }
}

HostContext::~HostContext() { EXPECT_EQ(driver_.context_destroy(handle_).code, CUDA_SUCCESS); }

std::vector<CUcontext> context_stack(const Driver& driver) {
  std::vector<CUcontext> stack = pop_all(driver);
  push_all(driver, stack);
  return stack;
}

std::vector<Number> tour_on_many_threads(const Driver& driver, const std::vector<CUcontext>& stack,
                                         const DeviceOptions& options,
                                         const std::vector<Number>& signal) {
  std::optional<Device> device;
  std::optional<ComplexPlan<float>> plan;
  std::optional<Sea> sea;
  DeviceArray<Number> input;
  DeviceArray<Number> output;
  std::vector<Number> spectrum(signal.size());
  std::vector<Number> through_host(signal.size());
  std::vector<float> fields;
  const auto failing = [](ErrorKind kind, const Call& call) {
    return [=] { EXPECT_THAT(call, fails_with(kind, "")); };
  };
  const std::vector<std::pair<const char*, Call>> calls{
      {"make a device", [&] { device.emplace(options); }},
      {"allocate the input", [&] { input = {*device, signal.size()}; }},
      {"allocate the output", [&] { output = {*device, signal.size()}; }},
      {"allocate too much", failing(ErrorKind::out_of_memory,
                                    [&] { DeviceArray<float>(*device, std::size_t{1} << 42); })},
      {"upload", [&] { upload(*device, signal, input.view()); }},
      {"plan", [&] { plan.emplace(*device, Direction::forward, PlanOptions{{signal.size()}}); }},
      {"run", [&] { plan->run(input.view(), output.view()); }},
      {"run on a host pointer that claims to be the device's",
       failing(ErrorKind::invalid_input,
               [&] { plan->run_in_place(DeviceView<Number>(spectrum.data(), spectrum.size())); })},
      {"run on host memory", [&] { plan->run(signal, through_host); }},
      {"destroy the plan", [&] { plan.reset(); }},
      {"make a sea", [&] { sea.emplace(*device, SeaSettings{.resolution = 32}); }},
      {"read the sea", [&] { sea->read(1, fields = std::vector<float>(sea->field_count())); }},
      {"finish", [&] { device->finish(); }},
      {"download", [&] { download(*device, output.view(), spectrum); }},
      {"drop the device", [&] { device.reset(); }},
      {"destroy the sea", [&] { sea.reset(); }},
      {"free the input", [&] { input = {}; }},
      {"free the output, and so the device", [&] { output = {}; }}};

  for (const auto& named : calls) {
    std::thread([&] {
      push_all(driver, stack);
      EXPECT_NO_THROW(named.second()) << named.first;
      EXPECT_EQ(pop_all(driver), stack) << named.first;
    }).join();
    if (testing::Test::HasFailure()) {
      return {};  // Later calls need what this one should have made.
    }
  }
  EXPECT_TRUE(through_host == spectrum);
  return spectrum;
}

void expect_an_old_context_to_be_refused(const Driver& driver, DeviceOptions options,
                                         CUdevice gpu) {
  const HostContext old(driver, "cuGLCtxCreate", gpu);
  options.backend = Backend::automatic;  // Even so, the CPU must not hide the mistake.
  options.cuda.context = old.get();
  EXPECT_THAT([&] { Device{options}; },
              testing::AllOf(fails_with(ErrorKind::invalid_input, "API version 3010"),
                             fails_with(ErrorKind::invalid_input, "cuGLCtxCreate_v2")));
  EXPECT_THAT(context_stack(driver), testing::ElementsAre(old.get()));
}

void expect_to_outlive_a_fault(const Driver& driver, DeviceOptions options,
                               const std::function<void(const Device&)>& provoke) {
  std::vector<Number> values{1, 2, 3, 4};
  {
    const Device device(options);
    const ComplexPlan<float> plan(device, Direction::forward, {.shape = {4}});
    const DeviceArray<Number> array(device, 4);
    Sea sea(device, {.resolution = 32});
    std::vector<float> fields(sea.field_count());
    EXPECT_FALSE(device.state().lost);

    std::unique_ptr<Error> first;
    try {
      provoke(device);
      device.finish();
    } catch (const Error& error) {
      first = std::make_unique<Error>(error);
    }
    ASSERT_TRUE(first) << "Nothing faulted.";
    EXPECT_EQ(first->code(), CUDA_ERROR_ILLEGAL_ADDRESS) << first->what();
    EXPECT_THAT(first->cause(), testing::HasSubstr("illegal memory access"));
    EXPECT_THAT(first->fix(), testing::HasSubstr("CPU"));
    EXPECT_TRUE(device.state().lost);

    for (const Call& call : std::vector<Call>{
             [&] { plan.run_in_place(array.view()); }, [&] { plan.run_in_place(values); },
             [&] { ComplexPlan<double>(device, Direction::inverse, {.shape = {9}}); },
             [&] { DeviceArray<float>(device, 1); }, [&] { upload(device, values, array.view()); },
             [&] { sea.read(1, fields); }, [&] { device.finish(); }}) {
      EXPECT_THAT(call, fails_with(ErrorKind::device_lost, first->what()));
    }

    options.backend = Backend::automatic;
    const Device next(options);
    EXPECT_EQ(next.info().backend, Backend::cpu);
    EXPECT_THAT(next.info().reason, testing::HasSubstr(first->cause()));
    ComplexPlan<float>(next, Direction::forward, {.shape = {4}}).run_in_place(values);
  }
  EXPECT_EQ(values, (std::vector<Number>{10, {-2, 2}, -2, {-2, -2}}));
  EXPECT_THAT(context_stack(driver), testing::IsEmpty());
}

}  // namespace spindrift::test
