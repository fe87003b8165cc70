// What other tools have got wrong.

#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "tests/support/devices.hpp"
#include "tests/support/filter_reference.hpp"

namespace spindrift::test {
namespace {

using testing::AnyOf;
using testing::DoubleNear;
using testing::Each;
using testing::Pointwise;

constexpr double infinity = std::numeric_limits<double>::infinity();

Operation box(int width, int height) {
  return Convolve{table_of(flat_picture(width, height, 1, 1.0 / (width * height)))};
}

auto near(const std::vector<double>& values) { return Pointwise(DoubleNear(1e-5), values); }

class FilterFaults : public OnTargets {
 protected:
  static Picture apply(const Picture& picture, const Operation& operation,
                       Boundary boundary = Boundary::mirror, Alpha alpha = Alpha::none) {
    return filtered(Device(options()), picture, {{operation}, boundary}, alpha);
  }

  template <class Stored>
  static std::vector<Stored> apply(std::vector<Stored> pixels, int width, PixelFormat format,
                                   const FilterSettings& settings) {
    const int height = static_cast<int>(pixels.size()) / width / format.channels;
    Filter(Device(options()), {width, height, {format}, {format}}, settings).run(pixels, pixels);
    return pixels;
  }
};
SPINDRIFT_RUN_ON(FilterFaults, both_backends());

TEST_P(FilterFaults, EachBoundaryGivesItsKnownMeans) {
  const Picture row{4, 1, 1, {1, 2, 3, 4}};
  EXPECT_THAT(apply(row, box(5, 1), Boundary::mirror).values, near({1.8, 2.2, 2.8, 3.2}));
  EXPECT_THAT(apply(row, box(5, 1), Boundary::clamp).values, near({1.6, 2.2, 2.8, 3.4}));
  EXPECT_THAT(apply(row, box(5, 1), Boundary::zero).values, near({1.2, 2.0, 2.0, 1.8}));
  EXPECT_THAT(apply(row, box(5, 1), Boundary::wrap).values, near({2.6, 2.8, 2.2, 2.4}));
}

TEST_P(FilterFaults, AnAllPassKeepsSizeAndValues) {
  for (const auto& [width, height] : {std::pair{45, 45}, {5, 3}, {1, 1}, {256, 243}, {512, 128}}) {
    const Picture picture = random_picture(width, height, 1, width);
    EXPECT_THAT(apply(picture, Mask{table_of(flat_picture(3, 3, 1, 1))}).values,
                near(picture.values));
    {
      // Leaves NaN in the memory that the filter is about to get.
      const Device device(options());
      const DeviceArray<float> litter(device, 1 << 20);
      upload(device, std::vector(litter.size(), std::nanf("")), litter.view());
    }
    EXPECT_THAT(apply(picture, box(1, 1)).values, near(picture.values));
  }
}

TEST_P(FilterFaults, AnImpulseGivesTheKernelUnflippedAndCentred) {
  EXPECT_THAT(
      apply({8, 1, 1, {0, 0, 0, 1, 0, 0, 0, 0}}, Convolve{table_of({4, 1, 1, {1, 2, 3, 4}})})
          .values,
      near({0, 1, 2, 3, 4, 0, 0, 0}));
  for (const int side : {8, 9}) {
    for (const int taps : {3, 4}) {
      const Picture kernel = random_picture(taps, taps, 1, taps);
      Picture impulse = flat_picture(side, side, 1, 0);
      Picture expected = impulse;
      impulse.at(4, 3, 0) = 1;
      for (int tap = 0; tap < taps * taps; ++tap) {
        expected.at(4 + tap % taps - taps / 2, 3 + tap / taps - taps / 2, 0) = kernel.values[tap];
      }
      EXPECT_THAT(apply(impulse, Convolve{table_of(kernel)}).values, near(expected.values));
    }
  }
}

TEST_P(FilterFaults, RichardsonLucyKeepsAFlatPictureFlat) {
  const Operation steps = RichardsonLucy{table_of(flat_picture(5, 5, 1, 0.04)), 30};
  for (const Boundary boundary : {Boundary::mirror, Boundary::clamp, Boundary::wrap}) {
    EXPECT_THAT(apply(flat_picture(32, 27, 1, 0.5), steps, boundary).values,
                Each(DoubleNear(0.5, 2e-5)));
  }
}

TEST_P(FilterFaults, RichardsonLucyKeepsABlackBackgroundBlackAndStarsTheirLight) {
  Picture stars = flat_picture(64, 64, 1, 0);
  stars.at(20, 30, 0) = 1000;
  stars.at(45, 12, 0) = 1;
  const Picture kernel = flat_picture(5, 5, 1, 0.04);
  Picture sharp =
      apply(convolved(stars, kernel, Boundary::mirror), RichardsonLucy{table_of(kernel), 50});
  EXPECT_NEAR(std::reduce(sharp.values.begin(), sharp.values.end()), 1001, 0.1);
  EXPECT_GT(sharp.at(20, 30, 0), 950);
  EXPECT_GT(sharp.at(45, 12, 0), 0.95);
  EXPECT_EQ(sharp.at(5, 5, 0), 0);
}

TEST_P(FilterFaults, RichardsonLucyTakesNegativePixelsAsBlack) {
  for (const int iterations : {0, 1, 10}) {
    const Operation steps = RichardsonLucy{table_of(flat_picture(5, 5, 1, 0.04)), iterations};
    Picture picture = random_picture(20, 20, 3, 1);
    picture.at(7, 9, 1) = 0;
    const Picture expected = apply(picture, steps);
    picture.at(7, 9, 1) = -100;
    EXPECT_EQ(apply(picture, steps).values, expected.values) << iterations;
  }
}

TEST_P(FilterFaults, RichardsonLucyOnlyScalesWithItsKernel) {
  const Picture picture = random_picture(20, 20, 1, 1);
  Picture faint = apply(picture, RichardsonLucy{table_of(flat_picture(5, 5, 1, 0.04e-6)), 5});
  for (double& value : faint.values) {
    value *= 1e-6;
  }
  EXPECT_THAT(
      faint.values,
      near(apply(picture, RichardsonLucy{table_of(flat_picture(5, 5, 1, 0.04)), 5}).values));
}

TEST_P(FilterFaults, WienerWithoutBalanceDropsWhatTheBlurErased) {
  const Picture kernel = flat_picture(5, 1, 1, 0.2);
  const Picture blurred = convolved(random_picture(40, 16, 1, 1), kernel, Boundary::wrap);
  const Picture restored = apply(blurred, Wiener{table_of(kernel), 0}, Boundary::wrap);
  EXPECT_THAT(restored.values, Each(DoubleNear(0.5, 1)));
  EXPECT_THAT(convolved(restored, kernel, Boundary::wrap).values, near(blurred.values));
}

TEST_P(FilterFaults, AnEndlessResponseKeepsAClampedFlatPictureFlat) {
  const Operation wiener = Wiener{table_of(flat_picture(21, 1, 1, 1.0 / 21)), 1e-6};
  EXPECT_THAT(apply(flat_picture(30, 20, 1, 0.5), wiener, Boundary::clamp).values,
              Each(DoubleNear(0.5, 1e-3)));
}

TEST_P(FilterFaults, BloomDoesNotWrapAround) {
  Picture picture = flat_picture(64, 64, 1, 0);
  picture.at(0, 32, 0) = 1000;
  Picture result = apply(picture, Bloom{1, table_of(flat_picture(33, 33, 1, 1))}, Boundary::wrap);
  EXPECT_NEAR(result.at(16, 32, 0), 1000.0 / (33 * 33), 1e-5);
  for (int y = 0; y < 64; ++y) {
    EXPECT_NEAR(result.at(63, y, 0), 0, 1e-5);
  }
}

TEST_P(FilterFaults, PixelsThatAreNotFiniteAreZeroAndCountedOnce) {
  constexpr int width = 21;
  std::vector<float> ones(width * 19 * 2, 1);
  ones[0] = ones[1] = std::nanf("");
  ones[2 * (18 * width + 3)] = -std::numeric_limits<float>::infinity();
  std::vector<float> output(ones.size());
  const FilterEnd end{.format = {.channels = 2}};
  for (const FilterSettings& settings :
       {FilterSettings{{box(3, 3)}}, FilterSettings{}, FilterSettings{{box(3, 3), Bloom{0}}}}) {
    Filter filter(Device(options()), {width, 19, end, end}, settings);
    filter.run(ones, output);
    filter.run(ones, output);
    EXPECT_EQ(filter.replaced_pixels(), 2);
    EXPECT_NEAR(output[0], settings.operations.empty() ? 0 : 5.0 / 9, 1e-6);
    EXPECT_THAT(std::span(output).subspan(2 * 2 * width, 2 * 15 * width),
                Each(testing::FloatNear(1, 1e-5F)));
  }
}

TEST_P(FilterFaults, ABlindingPixelLeavesTheFarBackgroundAloneUnderBloom) {
  for (const double bright : {infinity, 1e9, 3e38}) {
    Picture picture = flat_picture(96, 96, 1, 0.01);
    picture.at(20, 20, 0) = bright;
    Picture result = apply(picture, Bloom{0.5, table_of(flat_picture(17, 17, 1, 1))});
    for (int n = 50; n < 85; ++n) {
      ASSERT_NEAR(result.at(n, 60, 0), 0.01, 1e-4) << bright;
    }
  }
}

TEST_P(FilterFaults, TheLargestFloatsGiveAFiniteResult) {
  EXPECT_THAT(apply(flat_picture(300, 300, 1, 3e38), box(3, 3)).values,
              Each(testing::AllOf(testing::Gt(0), testing::Lt(infinity))));
}

TEST_P(FilterFaults, WhiteStaysWhite) {
  for (const Encoding encoding : {Encoding::linear, Encoding::srgb}) {
    EXPECT_THAT(apply(std::vector<std::uint8_t>(8 * 8 * 3, 255), 8, {Number::uint8, 3, encoding},
                      {{box(3, 3)}}),
                Each(255));
  }
}

TEST_P(FilterFaults, Every16BitValueSurvives) {
  std::vector<std::uint16_t> values(65536);
  std::iota(values.begin(), values.end(), 0);
  for (const Encoding encoding : {Encoding::linear, Encoding::srgb}) {
    EXPECT_TRUE(apply(values, 256, {Number::uint16, 1, encoding}, {{box(1, 1)}}) == values);
  }
}

TEST_P(FilterFaults, TransparentBlackLeavesNoDarkFringe) {
  const Picture result =
      apply({2, 1, 4, {1, 0, 0, 1, 0, 0, 0, 0}}, box(2, 1), Boundary::wrap, Alpha::straight);
  EXPECT_THAT(result.values, near({1, 0, 0, 0.5, 1, 0, 0, 0.5}));
}

TEST_P(FilterFaults, WhatIsNoMeanLeavesAlphaAlone) {
  Picture picture = random_picture(24, 20, 4, 1);
  for (const Operation& operation :
       std::vector<Operation>{Highpass{}, Notch{}, Convolve{table_of(flat_picture(3, 3, 1, 1))},
                              Convolve{table_of(flat_picture(3, 3, 3, 1.0 / 9))}, Bloom{}}) {
    Picture result = apply(picture, operation, Boundary::mirror, Alpha::premultiplied);
    for (int x = 0; x < 24; ++x) {
      ASSERT_NEAR(result.at(x, 7, 3), picture.at(x, 7, 3), 1e-5) << operation.index();
    }
  }
}

TEST_P(FilterFaults, ACheckerboardBlursInLinearLight) {
  std::vector<std::uint8_t> board(32 * 32);
  for (int n = 0; n < 32 * 32; ++n) {
    board[n] = (n + n / 32) % 2 == 0 ? 255 : 0;
  }
  const FilterSettings heavy{{Gaussian{8}}, Boundary::wrap};
  EXPECT_THAT(apply(board, 32, {Number::uint8, 1, Encoding::srgb}, heavy), Each(AnyOf(187, 188)));
  EXPECT_THAT(apply(board, 32, {Number::uint8, 1}, heavy), Each(AnyOf(127, 128)));
}

TEST_P(FilterFaults, AMovingSliderNeitherPlansNorCompilesNorAllocates) {
  const Device device(options());
  const FilterEnd end{.format = {.channels = 1}};
  const SharedTable glow = table_of(random_picture(9, 9, 1, 1));
  const auto settings = [&](int frame) {
    const double position = frame / 1000.0;
    return FilterSettings{
        {Gaussian{4 * position}, LensBlur{12 - 11 * position}, Bloom{position, glow}}};
  };
  Filter filter(device,
                {.width = 70, .height = 50, .input = end, .output = end, .reserved_reach = 32},
                settings(0));
  const Picture picture = random_picture(70, 50, 1, 2);
  const std::vector<float> input(picture.values.begin(), picture.values.end());
  std::vector<float> output(input.size());
  filter.run(input, output);
  const DeviceState before = device.state();
  for (int frame = 1; frame <= 1000; ++frame) {
    ASSERT_TRUE(filter.is_ready_for(settings(frame)));
    filter.change(settings(frame));
    filter.run(input, output);
  }
  EXPECT_EQ(device.state().allocations, before.allocations);
  EXPECT_EQ(device.state().compilations, before.compilations);
  EXPECT_THAT(output, near(filtered(device, picture, settings(1000)).values));
}

}  // namespace
}  // namespace spindrift::test
