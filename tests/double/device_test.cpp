#include <future>
#include <set>

#include "fft/cuda/cufft.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/sea.hpp"
#include "tests/double/on_double.hpp"
#include "tests/gpu/host.hpp"

namespace spindrift::test {
namespace {

using Number = std::complex<float>;
using cuda_double::Faults;
using testing::HasSubstr;

using Double = OnDouble;

TEST_F(Double, RefusesAWrongVersionAndAWrongContext) {
  const Driver driver(folder());
  void* function = nullptr;
  EXPECT_THROW(call_by_name<PFN_cuGetProcAddress_v12000>(
                   driver, "cuGetProcAddress_v2", "cuCtxGetDevice", &function, 13000, 0, nullptr),
               Error);
  CUdeviceptr memory = 0;
  EXPECT_EQ(driver.memory_allocate(&memory, 8).code, CUDA_ERROR_INVALID_CONTEXT);
  const HostContext first(driver);
  ASSERT_TRUE(driver.memory_allocate(&memory, 8));
  {
    const HostContext second(driver);
    EXPECT_EQ(driver.memory_free(memory).code, CUDA_ERROR_INVALID_CONTEXT);
  }
  EXPECT_THAT(cuda_double::report().handles, testing::UnorderedElementsAre("context", "memory"));
  EXPECT_TRUE(driver.memory_free(memory));
  expect_breaches(3);
}

TEST_F(Double, HasACufftThatFailsInAnOldOrFloatingContext) {
  const Driver driver(folder());
  const fft::cuda::Cufft cufft(folder(), driver.version());
  cufftHandle plan = 0;
  {
    const HostContext old(driver, "cuGLCtxCreate");
    EXPECT_EQ(SPINDRIFT_CUFFT_RAW(cufft, cufftCreate, &plan), CUFFT_INTERNAL_ERROR);
  }
  int length = 8;
  std::size_t work_bytes = 0;
  SPINDRIFT_CUFFT(cufft, cufftCreate, &plan);
  SPINDRIFT_CUFFT(cufft, cufftMakePlanMany, plan, 1, &length, nullptr, 1, 0, nullptr, 1, 0,
                  CUFFT_C2C, 1, &work_bytes);
  EXPECT_EQ(SPINDRIFT_CUFFT_RAW(cufft, cufftXtExec, plan, nullptr, nullptr, 1), CUFFT_EXEC_FAILED);
  SPINDRIFT_CUFFT(cufft, cufftDestroy, plan);
  expect_breaches(1);
}

using Diagnoses = OnDouble;

TEST_F(Diagnoses, EachUnfitMachineGetsItsCauseAndItsFix) {
  struct Case {
    const char* folder;
    Faults faults;
    const char* cause;
    const char* fix;
  };
  for (const Case& machine : std::vector<Case>{
           {"no-driver", {}, "No NVIDIA driver", "install its driver"},
           {"complete", {.stub = 1}, "the toolkit's stub", "stubs folder"},
           {"complete", {.driver_version = 11080}, "too old: it runs CUDA 11.8", "driver 525"},
           {"complete", {.driver_version = 12080}, "too old for the toolkit", "Update the driver"},
           {"complete", {.gpus = 0}, "sees no GPU", "CUDA_VISIBLE_DEVICES"},
           {"complete", {.init_error = 803}, "different versions", "Restart"},
           {"complete", {.init_error = 804}, "forward-compatibility", "cuda-compat"},
           {"complete", {.init_error = 46}, "reserved for another process", "compute mode"},
           {"complete", {.init_error = 999}, "does not start", "nvidia_uvm"},
           {"complete", {.architecture = 61}, "cannot compile for this GPU, sm_61", "toolkit"},
           {"no-nvrtc", {}, "NVRTC was not found", "SPINDRIFT_CUDA_PATH"}}) {
    SCOPED_TRACE(machine.cause);
    cuda_double::set(machine.faults);
    DeviceOptions wanted = options({}, machine.folder);
    EXPECT_THAT([&] { Device{wanted}; },
                testing::Throws<Error>(
                    testing::AllOf(testing::Property(&Error::kind, ErrorKind::unavailable),
                                   testing::Property(&Error::cause, HasSubstr(machine.cause)),
                                   testing::Property(&Error::fix, HasSubstr(machine.fix)))));
    wanted.backend = Backend::automatic;
    const DeviceInfo fallback = Device(wanted).info();
    EXPECT_EQ(fallback.backend, Backend::cpu);
    EXPECT_THAT(fallback.reason, testing::AllOf(HasSubstr(machine.cause), HasSubstr(machine.fix)));
  }
}

TEST_F(Diagnoses, WithoutCufftASeaWorksAndAPlanNamesTheBrokenFile) {
  const Device device(options({}, "no-cufft"));
  EXPECT_NO_THROW(Sea(device, {.resolution = 16}));
  const auto plan = [&] { RealToComplexPlan<float>(device, {.shape = {8}}); };
  EXPECT_THAT(plan, fails_with(ErrorKind::unavailable, "No cuFFT for CUDA 13"));
  EXPECT_THAT(plan, fails_with(ErrorKind::unavailable, "no-cufft/libcufft.so.12"));
  EXPECT_THAT(plan, fails_with(ErrorKind::unavailable, "SPINDRIFT_CUDA_PATH"));
}

TEST_F(Diagnoses, AChosenFolderWinsOverANewerToolkitElsewhere) {
  const Device device(options({}, "cuda-12"));
  EXPECT_EQ(device.info().nvrtc_version, 13990);  // No real one has the double's number.
  const RealToComplexPlan<float> plan(device, {.shape = {8}});
  EXPECT_THAT(cuda_double::report().handles, testing::Contains("cuFFT plan"));
}

TEST_F(Diagnoses, AGpuIsChosenByItsNumberOrRefused) {
  cuda_double::set({.gpus = 2});
  EXPECT_EQ(Device(options({.ordinal = 1})).info().name, "Test double 1");
  EXPECT_THAT([&] { Device(options({.ordinal = 2})); },
              fails_with(ErrorKind::invalid_input, "no GPU number 2. Choose one from 0 to 1"));
}

using Contexts = OnDouble;

TEST_F(Contexts, EveryCallOnAnyThreadLeavesTheStackAlone) {
  const Driver driver(folder());
  const HostContext lent(driver);
  const HostContext other(driver);
  for (const CudaOptions& cuda :
       {CudaOptions{}, CudaOptions{.private_context = true}, CudaOptions{.context = lent.get()}}) {
    for (const std::vector<CUcontext>& stack :
         {std::vector<CUcontext>{}, {other.get()}, {other.get(), lent.get()}}) {
      tour_on_many_threads(driver, stack, options(cuda), std::vector<Number>(12));
    }
  }
}

TEST_F(Contexts, OneFromTheUnversionedSymbolIsRefused) {
  expect_an_old_context_to_be_refused(Driver(folder()), options(), 0);
}

TEST_F(Contexts, AStreamThatCannotKeepTheOrderIsRefused) {
  const Driver driver(folder());
  const HostContext host(driver);
  CUstream stream = nullptr;
  ASSERT_TRUE(driver.stream_create(&stream, 0));
  EXPECT_THAT([&] { Device(options({.stream = stream})); },
              fails_with(ErrorKind::invalid_input, "another CUDA context"));
  EXPECT_THAT([&] { Device(options({.stream = CU_STREAM_PER_THREAD})); },
              fails_with(ErrorKind::invalid_input, "per-thread"));
  EXPECT_EQ(Device(options({.context = host.get(), .stream = stream})).cuda_stream(), stream);
  EXPECT_TRUE(driver.stream_destroy(stream));
}

TEST_F(Contexts, ThreadsShareADeviceAPlanAndASea) {
  DeviceOptions timed = options();
  timed.timings = true;
  const Device device(timed);
  const ComplexPlan<float> shared(device, Direction::forward, {.shape = {6, 10}});
  Sea sea(device, {.resolution = 16});
  cuda_double::set({});
  const auto work = [&] {
    std::vector<Number> values(60);
    std::vector<float> fields(sea.field_count());
    for (int round = 0; round < 25; ++round) {
      shared.run_in_place(values);
      ComplexPlan<float>(device, Direction::forward, {.shape = {60}}).run_in_place(values);
      sea.read(round, fields);
    }
  };
  std::vector<std::future<void>> threads(8);
  std::ranges::generate(threads, [&] { return std::async(std::launch::async, work); });
  for (std::future<void>& thread : threads) {
    thread.get();
  }
  EXPECT_EQ(cuda_double::report().launches, 8 * 25 * 4);  // Two plans, and the sea's two passes.
  EXPECT_EQ(device.state().pushed_now, 0);
}

using OutOfMemory = OnDouble;

TEST_F(OutOfMemory, WhileADeviceIsMade) {
  const Driver driver(folder());
  const HostContext host(driver);
  for (const bool private_context : {false, true}) {
    DeviceOptions timed = options({.private_context = private_context});
    timed.timings = true;
    fail_each_allocation([&] { Device{timed}; });
    EXPECT_THAT(context_stack(driver), testing::ElementsAre(host.get()));
  }
}

TEST_F(OutOfMemory, WhileAPlanIsMadeAndFirstRun) {
  const Device device(options());
  const ComplexPlan<float> old(device, Direction::inverse, {.shape = {100}});
  const DeviceArray<Number> array(device, 100);
  const std::size_t memory = device.state().memory_in_use;
  fail_each_allocation(
      [&] {
        const ComplexToRealPlan<double> plan(device, {.shape = {6, 10}, .output = {.row = 13}});
        const std::vector<std::complex<double>> input(plan.input_size());
        std::vector<double> output(plan.output_size());
        plan.run(input, output);
      },
      [&] {
        EXPECT_EQ(device.state().memory_in_use, memory);
        old.run_in_place(array.view());
      });
}

TEST_F(OutOfMemory, InARunLeavesThePlanUsable) {
  const Device device(options());
  const DeviceArray<float> signal(device, 65);
  const DeviceArray<Number> spectrum(device, 33);
  const RealToComplexPlan<float> plan(device, {.shape = {64}});
  // cuFFT would refuse this address, so the first such run allocates room for a copy.
  fail_each_allocation([&] { plan.run(signal.view().subview(1, 64), spectrum.view()); },
                       [&] { plan.run(signal.view().subview(0, 64), spectrum.view()); });
}

TEST_F(OutOfMemory, WhileASeaIsResized) {
  const Device device(options());
  const SeaSettings small{.resolution = 16};
  Sea sea(device, small);
  const DeviceArray<float> fields(device, sea.field_count());
  const SeaSettings before = sea.settings();
  fail_each_allocation([&] { sea.change({.resolution = 64}); },
                       [&] {
                         EXPECT_EQ(sea.settings(), before);
                         sea.write(1, fields.view());
                       });
  EXPECT_EQ(sea.settings().resolution, 64);
}

using LostDevice = OnDouble;

TEST_F(LostDevice, IsReportedByItsFirstCauseEverAfter) {
  expect_to_outlive_a_fault(Driver(folder()), options(), [](const Device& device) {
    cuda_double::set({.faulting_launch = 1});
    Sea(device, {.resolution = 16});
  });
}

TEST_F(LostDevice, FollowsEachCodeAfterWhichTheProcessMustStartAgainAndNoOther) {
  const std::set sticky{214, 220, 226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911};
  std::set codes{701, 720, 801, 999};
  codes.insert(sticky.begin(), sticky.end());
  for (const int code : codes) {
    SCOPED_TRACE(code);
    cuda_double::set({});
    const Device device(options());
    const ComplexPlan<float> plan(device, Direction::forward, {.shape = {8}});
    const DeviceArray<Number> array(device, 8);
    cuda_double::set({.faulting_launch = 1, .fault_code = code});
    plan.run_in_place(array.view());
    EXPECT_THAT([&] { device.finish(); },
                fails_with(sticky.contains(code) ? ErrorKind::device_lost : ErrorKind::failed,
                           "gave " + std::to_string(code)));
    EXPECT_EQ(device.state().lost, sticky.contains(code));
  }
}

TEST_F(LostDevice, IsNotHiddenByCufftsOwnCodes) {
  const Device device(options());
  const Device sharer(options());
  const ComplexPlan<float> plan(device, Direction::forward, {.shape = {8}});
  const DeviceArray<Number> array(device, 8);
  cuda_double::set({.faulting_launch = 1});
  plan.run_in_place(array.view());
  const auto lost = fails_with(ErrorKind::device_lost, "illegal memory access");
  EXPECT_THAT([&] { plan.run_in_place(array.view()); }, lost);
  EXPECT_THAT([&] { ComplexPlan<float>(sharer, Direction::forward, {.shape = {8}}); }, lost);
}

}  // namespace
}  // namespace spindrift::test
