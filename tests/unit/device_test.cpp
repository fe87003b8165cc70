#include <numeric>
#include <utility>

#include "spindrift/memory.hpp"
#include "tests/support/devices.hpp"

namespace spindrift::test {
namespace {

static_assert(!std::is_copy_constructible_v<DeviceArray<float>>);
static_assert(!std::is_convertible_v<std::span<float>, DeviceView<float>>);
static_assert(!std::is_convertible_v<DeviceView<float>, std::span<float>>);

TEST(Error, JoinsItsPartsIntoOneLine) {
  const Error error(ErrorKind::failed, "It broke {}.", "Mend it.", "cuThing", 7);
  EXPECT_STREQ(error.what(), "It broke {}. Mend it. [cuThing gave 7]");
  EXPECT_EQ(error.cause(), "It broke {}.");
  EXPECT_EQ(error.fix(), "Mend it.");
  EXPECT_EQ(error.call(), "cuThing");
  EXPECT_EQ(error.code(), 7);
}

TEST(Timings, SummariseTheLatestSamplesOfEachStage) {
  Timings timings;
  timings.declare("first");
  timings.declare("unused");
  for (int sample = 100; sample > 0; --sample) {
    timings.add("second", sample);
  }
  for (std::size_t sample = 0; sample < 2 * Timings::window; ++sample) {
    timings.add("first", sample < Timings::window ? 1000 : 5);
  }
  using testing::FieldsAre;
  EXPECT_THAT(timings.summary(), testing::ElementsAre(FieldsAre("first", 5, 5, Timings::window),
                                                      FieldsAre("second", 50, 99, 100)));
  timings.clear();
  EXPECT_TRUE(timings.summary().empty());
}

TEST(Device, AutomaticFallsBackWithTheReasonThatCudaFailsWith) {
  const DeviceInfo info = Device().info();
  if (info.backend == Backend::cuda) {
    EXPECT_EQ(info.reason, "");
    return;
  }
  EXPECT_THAT(info.reason, testing::MatchesRegex("Running on the CPU. [^\n]{20,}"));
  EXPECT_THAT([] { Device({.backend = Backend::cuda}); },
              fails_with(ErrorKind::unavailable, info.reason.substr(info.reason.find(". ") + 2)));
}

using Memory = OnTargets;
SPINDRIFT_RUN_ON(Memory, both_backends());

TEST_P(Memory, CopiesRangesBothWays) {
  const Device device(options());
  const DeviceArray<int> array(device, 100);
  std::vector<int> values(100);
  std::iota(values.begin(), values.end(), 0);
  upload(device, values, array.view());
  std::vector<int> part(3);
  download(device, array.view().subview(41, 3), part);
  EXPECT_THAT(part, testing::ElementsAre(41, 42, 43));

  EXPECT_THAT([&] { upload(device, part, array.view()); },
              fails_with(ErrorKind::invalid_input, "12 bytes was given room for 400"));
  EXPECT_THAT([&] { return array.view().subview(99, 2); },
              fails_with(ErrorKind::invalid_input, "do not fit"));
}

TEST_P(Memory, IsCountedMovedAndReleased) {
  const Device device(options());
  DeviceArray<float> first(device, 1000);
  DeviceArray<float> second = std::exchange(first, {});
  EXPECT_EQ(first.size(), 0);
  EXPECT_EQ(second.size(), 1000);
  EXPECT_EQ(device.state().memory_in_use, 4000);
  second = {};
  for (const std::size_t count : {std::size_t{1} << 42, std::size_t{1} << 62}) {
    EXPECT_THAT([&] { DeviceArray<float>(device, count); },
                fails_with(ErrorKind::out_of_memory, "smaller"));
  }
  EXPECT_EQ(device.state().memory_in_use, 0);
}

}  // namespace
}  // namespace spindrift::test
