// tests/double/shipped_test.cpp has the faults. Only a card can show that its limits are the ones
// that were planned for, and that it runs the kernels.

#include <fstream>

#include "spindrift/gauge.hpp"
#include "spindrift/precompile.hpp"
#include "spindrift/sea.hpp"
#include "spindrift/wake.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/scratch_folder.hpp"

namespace spindrift::test {
namespace {

std::vector<float> results_on(const Device& device) {
  const SeaSettings settings{.wind_speed = 15};
  Sea sea(device, settings);
  std::vector<float> all(sea.field_count() / 8 * 9);
  sea.read(2, std::span(all).first(sea.field_count()), std::span(all).subspan(sea.field_count()));
  Wake wake(device, {});
  wake.splash({}, 3, 1);
  wake.advance(0.1, {});
  Gauge gauge(device, settings);
  gauge.add(wake);
  all.push_back(gauge.ask(std::array{Place{}}, 2).water()[0].height);
  return all;
}

TEST(ShippedKernels, GiveTheSameBitsOnAGpuWithoutNvrtc) {
  SPINDRIFT_SKIP_WITHOUT(DeviceOptions{.backend = Backend::cuda});
  const Device usual({.backend = Backend::cuda});
  const ScratchFolder folder;
  precompile({folder.path(), {usual.info().architecture}, {512}});
  for (const char* hidden : {"libnvrtc.so.12", "libnvrtc.so.13"}) {
    std::ofstream(folder.path() / hidden) << "";
  }
  const Device bare({.backend = Backend::cuda,
                     .cuda = {.library_folder = folder.path(), .kernel_folder = folder.path()}});
  EXPECT_EQ(bare.info().nvrtc_version, 0);
  EXPECT_TRUE(results_on(bare) == results_on(usual));
}

}  // namespace
}  // namespace spindrift::test
