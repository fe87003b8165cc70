#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <future>
#include <numbers>
#include <numeric>

#include "tests/support/devices.hpp"
#include "tests/support/filter_reference.hpp"
#include "tests/support/heap_count.hpp"

namespace spindrift::test {
namespace {

template <class Use>
void with_type(Number number, Use use) {
  switch (number) {
    case Number::uint8:
      return use(std::uint8_t{}, 255.0);
    case Number::uint16:
      return use(std::uint16_t{}, 65535.0);
    case Number::float16:
      return use(_Float16{}, 1.0);
    default:
      return use(float{}, 1.0);
  }
}

/// Rounds the picture to what the bytes hold.
std::vector<std::byte> store(Picture& picture, Number number) {
  std::vector<std::byte> bytes;
  with_type(number, [&]<class Stored>(Stored stored, double scale) {
    for (double& value : picture.values) {
      stored = static_cast<Stored>(value * scale);
      value = static_cast<double>(stored) / scale;
      std::ranges::copy(std::as_bytes(std::span(&stored, 1)), std::back_inserter(bytes));
    }
  });
  return bytes;
}

std::vector<double> load(const std::vector<std::byte>& bytes, Number number) {
  std::vector<double> values;
  with_type(number, [&]<class Stored>(Stored stored, double scale) {
    for (std::size_t first = 0; first < bytes.size(); first += sizeof stored) {
      std::memcpy(&stored, &bytes[first], sizeof stored);
      values.push_back(static_cast<double>(stored) / scale);
    }
  });
  return values;
}

using FilterFormats = OnTargets;
SPINDRIFT_RUN_ON(FilterFormats, all_targets());

TEST_P(FilterFormats, EachIsReadAndWrittenToHalfAStep) {
  const Device device(options());
  const Picture kernel = flat_picture(3, 2, 1, 1.0 / 6);
  constexpr double half_steps[] = {0.5 / 255, 0.5 / 65535, 0.5 / 2048, 0};
  for (int kind = 0; kind < 16; ++kind) {
    const int channels = 1 + kind / 4;
    const PixelFormat in{static_cast<Number>(kind % 4), channels};
    const PixelFormat out{static_cast<Number>((kind + channels) % 4), channels};
    Picture picture = random_picture(23, 19, channels, kind);
    const std::vector<std::byte> input = store(picture, in.number);
    std::vector<std::byte> output(out.pixel_bytes() * 23 * 19);
    const auto close = testing::DoubleNear(half_steps[static_cast<int>(out.number)] + 2e-6);
    Filter filter(device, {23, 19, {in}, {out}});
    filter.run(input, output);
    EXPECT_THAT(load(output, out.number), testing::Pointwise(close, picture.values)) << kind;
    filter.change({{Convolve{table_of(kernel)}}});
    filter.run(input, output);
    EXPECT_THAT(load(output, out.number),
                testing::Pointwise(close, convolved(picture, kernel, Boundary::mirror).values))
        << kind;
  }
}

TEST_P(FilterFormats, IntegersBecomeTheNearestFloats) {
  std::vector<std::uint16_t> counts(65536);
  std::iota(counts.begin(), counts.end(), 0);
  std::vector<float> values(counts.size());
  Filter(Device(options()), {256, 256, {{Number::uint16, 1}}, {{Number::float32, 1}}})
      .run(counts, values);
  for (const std::uint16_t count : counts) {
    ASSERT_EQ(values[count], static_cast<float>(count) / 65535);
  }
}

TEST_P(FilterFormats, SrgbAndStraightAlphaAreUndoneOnLoad) {
  Picture picture = random_picture(40, 20, 4, 1);
  const std::vector<std::byte> input = store(picture, Number::uint8);
  for (int n = 0; n < 40 * 20 * 4; ++n) {
    double& value = picture.values[n];
    if (n % 4 != 3) {
      value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
      value *= picture.values[n | 3];
    }
  }
  const PixelFormat file{Number::uint8, 4, Encoding::srgb, Alpha::straight};
  const PixelFormat light{.alpha = Alpha::premultiplied};
  std::vector<float> output(picture.values.size());
  for (const FilterSettings& settings : {FilterSettings{}, FilterSettings{{Gaussian{0}}}}) {
    Filter(Device(options()), {40, 20, {file}, {light}}, settings).run(input, output);
    EXPECT_THAT(output, testing::Pointwise(testing::DoubleNear(1e-6), picture.values));
  }
  // A copy keeps even the colours of pixels that are transparent.
  std::vector<std::byte> copy(input.size());
  Filter(Device(options()), {40, 20, {file}, {file}}).run(input, copy);
  EXPECT_TRUE(copy == input);
}

using FilterUse = OnTargets;
SPINDRIFT_RUN_ON(FilterUse, both_backends());

TEST_P(FilterUse, RunsInPlaceWithoutAllocatingAndWritesIgnoredAlphaAsOne) {
  const Device device(options());
  const std::vector<float> pixel{0.25F, 0.5F, 2, std::nanf("")};
  const DeviceArray<float> memory(device, 4);
  upload(device, pixel, memory.view());
  const FilterEnd end{.format = {.alpha = Alpha::ignored}};
  Filter filter(device, {1, 1, end, end}, {{Gaussian{}}});
  filter.run(memory.view(), memory.view());
  const std::size_t heap_before = heap_allocations();
  filter.run(memory.view(), memory.view());
  EXPECT_EQ(heap_allocations(), heap_before);
  std::vector<float> result(4);
  download(device, memory.view(), result);
  EXPECT_THAT(result, testing::Pointwise(testing::FloatNear(1e-6F), {0.25F, 0.5F, 2.0F, 1.0F}));
  EXPECT_EQ(filter.replaced_pixels(), 0);
}

TEST_P(FilterUse, TheSpectrumShowsAWaveAtItsPointAndItsMirrorPoint) {
  for (const int width : {20, 21}) {
    constexpr int height = 15;
    std::vector<float> wave;
    for (int n = 0; n < width * height; ++n) {
      const int row = n / width;
      wave.push_back(static_cast<float>(
          1 + std::cos(2 * std::numbers::pi * (3.0 * n / width - 2.0 * row / height))));
    }
    const FilterEnd grey{.format = {.channels = 1}};
    std::vector<float> spectrum(wave.size());
    Filter(Device(options()), {width, height, grey, grey, grey}).run(wave, wave, spectrum);
    const double points = width * height;
    std::vector<double> expected(wave.size());
    const int centre = height / 2 * width + width / 2;
    expected[centre] = 1;
    expected[centre + 3 - 2 * width] = expected[centre - 3 + 2 * width] =
        std::log(1 + points / 2) / std::log(1 + points);
    EXPECT_THAT(spectrum, testing::Pointwise(testing::DoubleNear(1e-4), expected));
  }
}

TEST_P(FilterUse, WorkingMemoryIsUnderTwoPicturesBesideTheKernelsSpectra) {
  const FilterEnd end{.format = {.alpha = Alpha::ignored}};
  for (const auto& [width, height] : {std::pair{1920, 1080}, {3840, 2160}}) {
    DeviceOptions two_threads = options();
    two_threads.cpu.threads = 2;
    const Device device(two_threads);
    const Filter filter(device, {width, height, end, end},
                        {{Convolve{table_of(random_picture(513, 513, 3, 1))}}, Boundary::zero});
    const double least_spectra = 3.0 * (width + 256) * (height + 256) * sizeof(float);
    EXPECT_LT(static_cast<double>(device.state().memory_in_use) - least_spectra,
              2.0 * width * height * 4 * sizeof(float));
  }
}

TEST_P(FilterUse, AFailedChangeKeepsTheFilter) {
  DeviceOptions limited = options();
  limited.memory_limit = 4'000'000;
  const Device device(limited);
  const FilterEnd grey{.format = {.channels = 1}};
  const auto gain = [](double value) {
    return Gain{std::make_shared<Gain::Function>([value](double, double) { return value; }), 0};
  };
  const FilterSettings doubling{{gain(2)}, Boundary::clamp};
  Filter filter(device,
                {.width = 2, .height = 1, .input = grey, .output = grey, .reserved_reach = 8},
                doubling);
  EXPECT_THAT([&] { filter.change({{Gaussian{500}}, Boundary::clamp}); },
              fails_with(ErrorKind::out_of_memory, "is padded to"));
  EXPECT_THAT([&] { filter.change({{gain(std::nan(""))}, Boundary::zero}); }, refused("gain"));
  EXPECT_THAT([&] { filter.change({{gain(std::nan(""))}, Boundary::clamp}); }, refused("gain"));
  EXPECT_TRUE(filter.is_ready_for(doubling));
  EXPECT_EQ(filter.settings(), doubling);
  std::vector<float> pixels{1, 3};
  filter.run(pixels, pixels);
  const std::uint64_t allocations = device.state().allocations;
  EXPECT_THAT(pixels, testing::Pointwise(testing::FloatNear(1e-5F), {2.0F, 6.0F}));
  filter.change({{gain(3)}, Boundary::clamp});
  EXPECT_EQ(device.state().allocations, allocations);
}

TEST_P(FilterUse, AWorkerChangesItWhileItRuns) {
  const FilterEnd grey{.format = {.channels = 1}};
  const auto times = [](int factor) {
    return FilterSettings{{Convolve{table_of(flat_picture(factor, 1, 1, 1))}}};
  };
  Filter filter(Device(options()), {64, 8, grey, grey}, times(1));
  auto worker = std::async(std::launch::async, [&] {
    for (const int factor : {2, 30, 31, 60}) {
      filter.change(times(factor));
    }
  });
  const std::vector<float> ones(64 * 8, 1);
  std::vector<float> output(ones.size());
  for (bool done = false; !done;) {
    done = worker.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
    filter.run(ones, output);
    ASSERT_THAT(std::round(output[0]), testing::AnyOf(1, 2, 30, 31, 60));
    ASSERT_THAT(output, testing::Each(testing::FloatNear(std::round(output[0]), 1e-3F)));
  }
  worker.get();
  EXPECT_NEAR(output[0], 60, 1e-3);
}

TEST_P(FilterUse, WrongOptionsAndMemoryAreNamed) {
  const Device device(options());
  const FilterEnd grey{.format = {.channels = 1}};
  const std::vector<std::pair<FilterOptions, std::string>> cases{
      {{0, 4}, "width cannot be 0"},
      {{4, 16'385}, "from 1 to 16384"},
      {{4, 4, {{.channels = 5}}}, "input channels cannot be 5"},
      {{4, 4, grey, {}}, "input has 1 colours, and the output has 4"},
      {{4, 4, {{.alpha = Alpha::straight}}, {{.channels = 3}}}, "3 colours and alpha"},
      {{4, 4, {}, {}, FilterEnd{}}, "spectrum channels"},
      {{4, 4, {.gl_texture = 1}}, "no engine"}};
  for (const auto& wrong : cases) {
    EXPECT_THAT([&] { Filter(device, wrong.first); }, refused(wrong.second));
  }
  Filter filter(device, {4, 4, grey, grey});
  std::vector<float> memory(40);
  const auto part = [&](std::size_t first, std::size_t count) {
    return std::span(memory).subspan(first, count);
  };
  EXPECT_THAT([&] { filter.run(part(0, 15), part(20, 16)); }, refused("input was given 60 bytes"));
  EXPECT_THAT([&] { filter.run(part(0, 16)); }, refused("output was given 0 bytes"));
  EXPECT_THAT([&] { filter.run(part(0, 16), part(8, 16)); }, refused("overlap"));
  EXPECT_THAT([&] { filter.change({{Convolve{table_of(flat_picture(1, 1, 3, 1))}}}); },
              refused("has 3 channels"));
  EXPECT_THAT([&] { filter.change({{Lowpass{1e-4, 8}}, Boundary::zero}); }, refused("past 49152"));
}

TEST(FilterSettings, AWrongValueIsNamedWithItsRange) {
  const SharedTable negative = table_of({2, 1, 1, {1, -1}});
  const std::vector<std::pair<Operation, std::string>> cases{
      {Gaussian{-1}, "gaussian cannot be -1. Give a number from 0 to 2000 pixels."},
      {Sharpen{1, std::nan("")}, "sharpen amount cannot be nan"},
      {LensBlur{1e9}, "lens-blur"},
      {MotionBlur{-3}, "motion-blur length"},
      {Lowpass{0}, "lowpass"},
      {Highpass{0.1, 0}, "order cannot be 0"},
      {Bandpass{0.3, 0.2}, "bandpass high cannot be 0.2. Give a number from 0.3"},
      {Notch{0.7}, "notch fx"},
      {Mask{}, "mask has no table"},
      {Convolve{std::make_shared<Table>(Table{2, 2, 1, {1}})}, "convolve has 1 values"},
      {Convolve{table_of({1, 1, 1, {std::nan("")}})}, "convolve value cannot be nan"},
      {Wiener{negative, -1}, "balance"},
      {Gain{}, "gain has no function"},
      {RichardsonLucy{negative}, "richardson-lucy value cannot be -1"},
      {Bloom{0.1, negative}, "bloom-kernel has a kernel that sums to 0"}};
  for (const auto& wrong : cases) {
    EXPECT_THAT([&] { validate(FilterSettings{{wrong.first}}); }, refused(wrong.second));
  }
}

}  // namespace
}  // namespace spindrift::test
