#include "spindrift/fallback.hpp"

#include "spindrift/filter.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/sea.hpp"
#include "tests/double/on_double.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Fallback : public OnDouble {
 protected:
  [[nodiscard]] DeviceOptions automatic(const char* name = "complete") const {
    DeviceOptions wanted = options({}, name);
    wanted.backend = Backend::automatic;
    return wanted;
  }

  /// The back end on which a small sea was made in the end.
  Backend make_sea(const DeviceOptions& wanted) {
    const auto make = [](const DeviceOptions& chosen) {
      const Device device(chosen);
      const Sea sea(device, {.resolution = 16});
      return device.info().backend;
    };
    return with_fallback(wanted, make, [&](const std::string& why) { reasons_.push_back(why); });
  }

  [[nodiscard]] const std::vector<std::string>& reasons() const { return reasons_; }

 private:
  std::vector<std::string> reasons_;
};

TEST_F(Fallback, ADeviceWhoseKernelsCannotCompileOrLoadIsTheCpu) {
  struct Case {
    cuda_double::Faults faults;
    const char* cause;
    const char* fix;
  };
  for (const Case& machine : std::vector<Case>{
           {{.failing_kernel = "spindrift"}, "for sm_90 (a.hpp(2): error: staged)", "report it"},
           {{.failing_kernel = "spindrift", .compile_error = 7},
            "NVRTC 13.99 could not compile",
            "Put libnvrtc-builtins.so.13.99"},
           {{.load_error = 209}, "cannot load a compiled kernel", "Update the driver"}}) {
    SCOPED_TRACE(machine.cause);
    cuda_double::set(machine.faults);
    const Device device(automatic());
    EXPECT_EQ(device.info().backend, Backend::cpu);
    EXPECT_THAT(device.info().reason, AllOf(HasSubstr(machine.cause), HasSubstr(machine.fix),
                                            Not(HasSubstr("\n")), Not(HasSubstr("Install"))));
    EXPECT_GT(Sea(device, {.resolution = 16}).resolved_height(), 0);
    EXPECT_THAT([&] { Sea(Device(options()), {.resolution = 16}); },
                fails_with(ErrorKind::unavailable, machine.cause));
  }
}

TEST_F(Fallback, OneKernelThatFailsIsNamedAndLeavesTheDeviceUsable) {
  cuda_double::set({.failing_kernel = "filter::RowsOut"});
  const Device device(automatic());
  ASSERT_EQ(device.info().backend, Backend::cuda);
  EXPECT_THAT([&] { Filter(device, {.width = 20, .height = 20}, {{Gaussian{}}}); },
              testing::ThrowsMessage<BackendError>(HasSubstr("spindrift::filter::RowsOut")));
  EXPECT_NO_THROW(Sea(device, {.resolution = 16}));
}

TEST_F(Fallback, WorkIsDoneAgainOnTheCpuWithOneReason) {
  cuda_double::set({.failing_kernel = "ocean::RowPass"});
  EXPECT_EQ(make_sea(automatic()), Backend::cpu);
  cuda_double::set({});
  EXPECT_EQ(make_sea(automatic()), Backend::cuda);
  EXPECT_THAT(reasons(), testing::ElementsAre(AllOf(testing::StartsWith("Running on the CPU."),
                                                    HasSubstr("RowPass"))));
}

TEST_F(Fallback, NeverHappensWhereCudaIsDemandedOrLent) {
  const Device host(options({.private_context = true}));
  DeviceOptions lent = automatic();
  lent.cuda.context = host.cuda_context();
  cuda_double::set({.failing_kernel = "spindrift"});
  EXPECT_THROW(make_sea(options()), BackendError);
  EXPECT_THROW(make_sea(lent), BackendError);
  EXPECT_THAT(reasons(), testing::IsEmpty());
}

TEST_F(Fallback, DoesNotHideOtherErrors) {
  DeviceOptions tight = automatic();
  tight.memory_limit = 100;
  EXPECT_THAT([&] { make_sea(tight); }, fails_with(ErrorKind::out_of_memory, "limit"));
  EXPECT_THAT(reasons(), testing::IsEmpty());
}

}  // namespace
}  // namespace spindrift::test
