#include "spindrift/sea.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <numbers>
#include <random>

#include "spindrift/spectrum.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/error_norm.hpp"
#include "tests/support/sea_reference.hpp"

namespace spindrift::test {
namespace {

constexpr double thirty_days = 30 * 24 * 3600;

std::vector<float> fields_of(Sea& sea, double seconds) {
  std::vector<float> fields(sea.field_count(), std::nanf(""));
  sea.read(seconds, fields);
  return fields;
}

double error_of(Sea& sea, double seconds) {
  const SeaSettings settings = sea.settings();
  return worst_field_error(fields_of(sea, seconds), settings,
                           settings.amplitudes ? *settings.amplitudes : sea.amplitudes(), seconds);
}

using SeaFields = OnTargets;
SPINDRIFT_RUN_ON(SeaFields, all_targets());

TEST_P(SeaFields, MatchTheReferenceWithEveryBinFilled) {
  const Device device(options());
  for (int size = 16; size <= 512; size *= 2) {
    Sea sea(device, white_sea(size, {310, 7.7}, size));
    EXPECT_LT(error_of(sea, 0), 2e-6) << size;
    EXPECT_LT(error_of(sea, thirty_days), 1e-4) << size;
  }
}

TEST_P(SeaFields, MatchTheReferenceForRandomSeas) {
  const Device device(options());
  std::mt19937 random(7);
  const auto uniform = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int cascades = 1; cascades <= 8; ++cascades) {
    SeaSettings settings{.spectrum = cascades % 2 == 0 ? Spectrum::phillips : Spectrum::jonswap,
                         .wind_speed = uniform(8, 30),
                         .direction = uniform(-180, 180),
                         .chop = uniform(0.2, 2),
                         .seed = random(),
                         .resolution = 32 << (cascades % 3),
                         .tiles = {uniform(200, 900)}};
    while (std::ssize(settings.tiles) < cascades) {
      settings.tiles.push_back(settings.tiles.back() / uniform(1.5, 3));
    }
    std::ranges::shuffle(settings.tiles, random);
    Sea sea(device, settings);
    EXPECT_LT(error_of(sea, 0), 2e-6) << cascades;
    EXPECT_LT(error_of(sea, -uniform(1, 100)), 2e-6) << cascades;
  }
}

using SeaOnEachBackend = OnTargets;
SPINDRIFT_RUN_ON(SeaOnEachBackend, both_backends());

TEST_P(SeaOnEachBackend, LargeGridsMatchTheReference) {
  for (const int size : {1024, 2048, 4096}) {
    Sea sea(Device(options()), white_sea(size, {250}, size));
    EXPECT_LT(error_of(sea, 0), 2e-6) << size;
  }
}

TEST_P(SeaOnEachBackend, PresetsKeepTheirPhaseForThirtyDays) {
  for (const std::string_view name : preset_names()) {
    Sea sea(Device(options()), preset(name));
    EXPECT_LT(error_of(sea, 0), 2e-6) << name;
    EXPECT_LT(error_of(sea, thirty_days), 1e-4) << name;
    EXPECT_LT(error_of(sea, thirty_days + 1.0 / 60), 1e-4) << name;
  }
}

TEST_P(SeaOnEachBackend, ShallowWaterAndASwellMatchTheReference) {
  Sea sea(Device(options()),
          {.spectrum = Spectrum::tma, .depth = 4, .swell_height = 2, .resolution = 128});
  EXPECT_LT(error_of(sea, 0), 2e-6);
  EXPECT_LT(error_of(sea, thirty_days), 1e-4);
}

TEST_P(SeaOnEachBackend, ALoopRepeatsExactlyAndWithoutAJump) {
  Sea sea(Device(options()), {.loop = 12.5, .resolution = 64});
  EXPECT_LT(error_of(sea, 12.49), 2e-6);
  EXPECT_EQ(fields_of(sea, 1.25), fields_of(sea, 1.25 + 8000 * 12.5));
  EXPECT_EQ(fields_of(sea, 1.25), fields_of(sea, 1.25 - 12.5));
  EXPECT_LT(relative_error(fields_of(sea, 12.5 - 1e-7), fields_of(sea, 0)), 1e-5);
}

TEST_P(SeaOnEachBackend, OneWaveTravelsAlongItsVectorAndLeansTowardsItsCrest) {
  constexpr int size = 16;
  constexpr double side = 40;
  constexpr double seconds = 1.25;
  auto amplitudes = std::make_shared<std::vector<std::complex<float>>>(size * size);
  (*amplitudes)[3] = 0.25;
  Sea sea(Device(options()),
          {.chop = 0.5, .resolution = size, .tiles = {side}, .amplitudes = amplitudes});
  const std::vector<float> fields = fields_of(sea, seconds);
  const double k = 3 * 2 * std::numbers::pi / side;
  for (int x = 0; x < size; ++x) {
    const double phase = k * x * side / size - std::sqrt(9.81 * k + 7.4e-5 * k * k * k) * seconds;
    EXPECT_NEAR(fields[4 * x], -0.5 * 0.5 * std::sin(phase), 1e-6);
    EXPECT_NEAR(fields[4 * x + 1], 0.5 * std::cos(phase), 1e-6);
  }
}

TEST_P(SeaOnEachBackend, AChangedSeaEqualsANewOne) {
  const Device device(options());
  Sea sea(device, white_sea(64, {90, 20}, 1));
  for (const SeaSettings& settings :
       {SeaSettings{.resolution = 64, .tiles = {90, 60}}, white_sea(64, {5, 6}, 2),
        SeaSettings{.wind_speed = 20, .resolution = 64, .tiles = {30, 400}},
        SeaSettings{.resolution = 32}}) {
    fields_of(sea, 1);  // Leaves the old sea in the scratch memory.
    sea.change(settings);
    Sea fresh(device, settings);
    EXPECT_EQ(sea.settings(), SeaSpectrum(settings).settings());
    EXPECT_EQ(fields_of(sea, 2), fields_of(fresh, 2));
  }
}

TEST_P(SeaOnEachBackend, AFailedChangeKeepsTheSeaAndLeaksNothing) {
  DeviceOptions limited = options();
  limited.memory_limit = 20'000'000;
  const Device device(limited);
  Sea sea(device, {.resolution = 64});
  const std::vector<float> before = fields_of(sea, 1);
  const std::size_t memory = device.state().memory_in_use;
  EXPECT_THAT([&] { sea.change({.resolution = 512}); },
              fails_with(ErrorKind::out_of_memory, "limit of 20.0 MB"));
  EXPECT_THAT([&] { sea.change({.wind_speed = -1, .resolution = 64}); },
              fails_with(ErrorKind::invalid_input, "wind"));
  EXPECT_EQ(device.state().memory_in_use, memory);
  EXPECT_EQ(fields_of(sea, 1), before);
}

TEST_P(SeaOnEachBackend, WritesDeviceMemoryAndRefusesWhatDoesNotFit) {
  const Device device(options());
  Sea sea(device, {.resolution = 32});
  const std::size_t count = sea.field_count();
  const DeviceArray<float> memory(device, count + 4);
  sea.write(3, memory.view().subview(4, count));
  std::vector<float> fields(count);
  download(device, memory.view().subview(4, count), fields);
  EXPECT_EQ(fields, fields_of(sea, 3));

  EXPECT_THAT([&] { sea.write(0, memory.view()); }, fails_with(ErrorKind::invalid_input, "room"));
  EXPECT_THAT([&] { sea.write(0, memory.view().subview(1, count)); },
              fails_with(ErrorKind::invalid_input, "16 bytes"));
  EXPECT_THAT([&] { sea.read(std::nan(""), fields); },
              fails_with(ErrorKind::invalid_input, "time"));
}

TEST_P(SeaOnEachBackend, ALargeSeaIsTheSameInMemoryOfAnyAlignment) {
  const Device device(options());
  Sea sea(device, {.resolution = 512, .tiles = {200}});
  const std::vector<float> expected = fields_of(sea, 3);
  const DeviceArray<float> memory(device, expected.size() + 4);
  std::vector<float> fields(expected.size());
  for (const std::size_t offset : {0, 4}) {
    sea.write(3, memory.view().subview(offset, fields.size()));
    download(device, memory.view().subview(offset, fields.size()), fields);
    EXPECT_TRUE(fields == expected) << offset;
  }
}

TEST_P(SeaOnEachBackend, ThreadsShareADeviceAndASea) {
  const Device device(options());
  Sea shared(device, {.resolution = 32});
  std::vector<std::future<bool>> agreements;
  agreements.reserve(8);
  for (int thread = 0; thread < 8; ++thread) {
    agreements.push_back(std::async(std::launch::async, [&, thread] {
      Sea own(device, {.resolution = 32});
      bool same = true;
      for (int frame = 0; frame < 50; ++frame) {
        same = same && fields_of(own, thread + frame) == fields_of(shared, thread + frame);
      }
      return same;
    }));
  }
  for (std::future<bool>& agreement : agreements) {
    EXPECT_TRUE(agreement.get());
  }
}

TEST(Sea, BothBackendsMakeTheSameSeaFromASeed) {
  SPINDRIFT_SKIP_WITHOUT(DeviceOptions{.backend = Backend::cuda});
  for (const std::string_view name : preset_names()) {
    Sea on_cpu(Device({.backend = Backend::cpu}), preset(name));
    Sea on_gpu(Device({.backend = Backend::cuda}), preset(name));
    EXPECT_LT(relative_error(fields_of(on_gpu, 5), fields_of(on_cpu, 5)), 1e-5) << name;
    const SeaSettings shore{.spectrum = Spectrum::tma,
                            .spreading = Spreading::hasselmann,
                            .depth = 6,
                            .swell_height = 1,
                            .loop = 30};
    on_cpu.change(shore);
    on_gpu.change(shore);
    EXPECT_LT(relative_error(fields_of(on_gpu, 5), fields_of(on_cpu, 5)), 1e-5);
  }
}

}  // namespace
}  // namespace spindrift::test
