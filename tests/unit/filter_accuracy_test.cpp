#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "tests/support/devices.hpp"
#include "tests/support/filter_reference.hpp"

namespace spindrift::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double kernel_tolerance = 1e-5;
constexpr double gain_tolerance = 1e-3;

void expect_convolves(const Device& device, const Picture& picture, const Picture& kernel,
                      Boundary boundary) {
  EXPECT_LT(filter_error(filtered(device, picture, {{Convolve{table_of(kernel)}}, boundary}),
                         convolved(picture, kernel, boundary), picture),
            kernel_tolerance)
      << picture.width << " x " << picture.height << " x " << picture.channels << " by "
      << kernel.width << " x " << kernel.height << ", boundary " << static_cast<int>(boundary);
}

Picture summing_to_one(Picture kernel) {
  const double sum = std::reduce(kernel.values.begin(), kernel.values.end());
  for (double& value : kernel.values) {
    value /= sum;
  }
  return kernel;
}

Picture gaussian_kernel(double sigma) {
  const int reach = static_cast<int>(7 * sigma) + 1;
  Picture kernel = flat_picture(2 * reach + 1, 2 * reach + 1, 1, 0);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      kernel.at(x + reach, y + reach, 0) = std::exp(-(x * x + y * y) / (2 * sigma * sigma));
    }
  }
  return summing_to_one(kernel);
}

double lowpass(double fx, double fy, double cutoff, int order) {
  const double f = std::hypot(std::remainder(fx, 1), std::remainder(fy, 1));
  return 1 / (1 + std::pow(f / cutoff, 2 * order));
}

GainFormula wiener_gain(const Picture& kernel, double balance) {
  return [=](double fx, double fy) {
    std::complex<double> blur;
    for (int tap = 0; tap < kernel.width * kernel.height; ++tap) {
      const int dx = tap % kernel.width - kernel.width / 2;
      const int dy = tap / kernel.width - kernel.height / 2;
      blur += kernel.values[tap] * std::polar(1.0, -2 * pi * (fx * dx + fy * dy));
    }
    const double laplacian = 4 - 2 * std::cos(2 * pi * fx) - 2 * std::cos(2 * pi * fy);
    return std::conj(blur) / (std::norm(blur) + balance * laplacian * laplacian);
  };
}

/// The kernel of an operation, as its answer to one bright pixel.
Picture response(const Device& device, const Operation& operation, int side) {
  Picture impulse = flat_picture(side, side, 1, 0);
  impulse.at(side / 2, side / 2, 0) = 1;
  return filtered(device, impulse, {{operation}, Boundary::zero});
}

using Convolution = OnTargets;
SPINDRIFT_RUN_ON(Convolution, all_targets());

TEST_P(Convolution, MatchesTheDirectSumAtRandomSizes) {
  const Device device(options());
  std::mt19937 random(5);
  const auto one_of = [&](const std::vector<int>& values) {
    return values[random() % values.size()];
  };
  const std::vector<int> sides{1, 2, 7, 16, 31, 45, 64, 97, 131};
  const std::vector<int> kernel_sides{1, 2, 3, 8, 13, 22};
  for (unsigned trial = 0; trial < 24; ++trial) {
    const Picture picture =
        random_picture(one_of(sides), one_of(sides), one_of({1, 2, 3, 4}), trial);
    Picture kernel = random_picture(one_of(kernel_sides), one_of(kernel_sides),
                                    one_of({1, picture.channels}), trial + 100);
    for (double& value : kernel.values) {
      value -= 0.25;
    }
    expect_convolves(device, picture, kernel, all_boundaries[trial % 4]);
  }
}

TEST_P(Convolution, TakesAKernelLargerThanThePicture) {
  const Device device(options());
  for (const Boundary boundary : all_boundaries) {
    expect_convolves(device, random_picture(9, 11, 2, 1), random_picture(60, 71, 1, 2), boundary);
    expect_convolves(device, random_picture(1, 20, 1, 3), random_picture(5, 90, 1, 4), boundary);
  }
}

TEST_P(Convolution, TakesLinesOfEveryScale) {
  const Device device(options());
  const Picture kernel = random_picture(5, 4, 1, 1);
  int channels = 0;
  for (const int side : {640, 1921, 3840, 6007, 9000, limits::picture_side}) {
    const Boundary boundary = all_boundaries[channels % 4];
    channels = channels % 4 + 1;
    expect_convolves(device, random_picture(side, 5, 5 - channels, side), kernel, boundary);
    expect_convolves(device, random_picture(3, side, channels, side), kernel, boundary);
  }
}

using Operations = OnTargets;
SPINDRIFT_RUN_ON(Operations, both_backends());

TEST_P(Operations, TheLongestLinesWorkWhenFolded) {
  const Device device(options());
  const GainFormula gain = [](double fx, double fy) { return lowpass(fx, fy, 1e-4, 8); };
  for (const Picture& picture :
       {random_picture(16'381, 2, 4, 1), random_picture(2, 16'381, 1, 2)}) {
    EXPECT_LT(filter_error(filtered(device, picture, {{Lowpass{1e-4, 8}}}),
                           with_gain(picture, gain, Boundary::mirror, 0), picture),
              kernel_tolerance);
  }
}

TEST_P(Operations, GaussianAndSharpenMatchTheirKernels) {
  const Device device(options());
  const Picture picture = random_picture(37, 24, 1, 1);
  for (const Boundary boundary : all_boundaries) {
    for (const double sigma : {0.3, 0.99, 1.0, 4.0, 11.0}) {
      Picture expected = convolved(picture, gaussian_kernel(sigma), boundary);
      EXPECT_LT(
          filter_error(filtered(device, picture, {{Gaussian{sigma}}, boundary}), expected, picture),
          kernel_tolerance)
          << sigma;
      for (std::size_t n = 0; n < expected.values.size(); ++n) {
        expected.values[n] = picture.values[n] + 1.5 * (picture.values[n] - expected.values[n]);
      }
      EXPECT_LT(filter_error(filtered(device, picture, {{Sharpen{sigma, 1.5}}, boundary}), expected,
                             picture),
                kernel_tolerance)
          << sigma;
    }
  }
  EXPECT_LT(filter_error(filtered(device, picture, {{Gaussian{0}}}), picture, picture), 1e-6);
}

TEST_P(Operations, GainsMatchTheEndlesslyExtendedPicture) {
  const Picture blur = summing_to_one(random_picture(4, 3, 1, 9));
  const GainFormula shift = [](double fx, double fy) {
    return std::polar(lowpass(fx, fy, 0.1, 3), -2 * pi * (2.5 * fx - fy));
  };
  const std::vector<std::pair<Operation, GainFormula>> cases{
      {Lowpass{0.02, 2}, [](double x, double y) { return lowpass(x, y, 0.02, 2); }},
      {Lowpass{0.45, 12}, [](double x, double y) { return lowpass(x, y, 0.45, 12); }},
      {Highpass{0.1, 1}, [](double x, double y) { return 1 - lowpass(x, y, 0.1, 1); }},
      {Bandpass{0.05, 0.2, 4},
       [](double x, double y) { return (1 - lowpass(x, y, 0.05, 4)) * lowpass(x, y, 0.2, 4); }},
      {Notch{0.48, -0.1, 0.04},
       [](double x, double y) {
         return (1 - lowpass(x - 0.48, y + 0.1, 0.04, 2)) *
                (1 - lowpass(x + 0.48, y - 0.1, 0.04, 2));
       }},
      {Wiener{table_of(blur), 0.003}, wiener_gain(blur, 0.003)},
      {Gain{std::make_shared<Gain::Function>(shift), 60}, shift}};
  const Device device(options());
  for (const Boundary boundary : all_boundaries) {
    // The larger one is padded, and the smaller one folded.
    const bool repeats = boundary == Boundary::mirror || boundary == Boundary::wrap;
    for (const int side : {repeats ? 530 : 40, 13}) {
      const Picture picture = random_picture(side, side - 2, 1, side);
      for (const auto& [operation, gain] : cases) {
        EXPECT_LT(filter_error(filtered(device, picture, {{operation}, boundary}),
                               with_gain(picture, gain, boundary, 300), picture),
                  gain_tolerance)
            << operation.index() << " on " << side << ", boundary " << static_cast<int>(boundary);
      }
    }
  }
}

TEST_P(Operations, AHardMaskIsExactOnAWrappedPictureOfItsSize) {
  for (const auto& [width, height] : {std::pair{32, 48}, {31, 17}}) {
    Picture mask = random_picture(width, height, 1, 1);
    for (double& value : mask.values) {
      value = std::round(value);
    }
    const Picture picture = random_picture(width, height, 2, 2);
    const GainFormula gain = [&mask](double fx, double fy) {
      return mask.extended(static_cast<int>(std::lround(fx * mask.width)) + mask.width / 2,
                           static_cast<int>(std::lround(fy * mask.height)) + mask.height / 2, 0,
                           Boundary::wrap);
    };
    EXPECT_LT(
        filter_error(filtered(Device(options()), picture, {{Mask{table_of(mask)}}, Boundary::wrap}),
                     with_gain(picture, gain, Boundary::wrap, 0), picture),
        kernel_tolerance);
  }
}

TEST_P(Operations, WienerOfTheIdentityHasItsKnownGain) {
  Picture wave = flat_picture(16, 4, 1, 0);
  for (int n = 0; n < 64; ++n) {
    wave.values[n] = std::cos(2 * pi * n / 8);
  }
  const Picture result = filtered(
      Device(options()), wave, {{Wiener{table_of(flat_picture(1, 1, 1, 1)), 0.1}}, Boundary::wrap});
  EXPECT_NEAR(result.values[0], 0.96682385, 1e-6);
}

TEST_P(Operations, LinearOnesInARowExtendThePictureOnce) {
  const Picture picture = random_picture(20, 15, 1, 1);
  Picture right = flat_picture(7, 1, 1, 0);
  Picture left = right;
  right.values.back() = left.values.front() = 1;
  for (const Boundary boundary : all_boundaries) {
    const Picture result =
        filtered(Device(options()), picture,
                 {{Convolve{table_of(right)}, Convolve{table_of(left)}}, boundary});
    EXPECT_LT(filter_error(result, picture, picture), kernel_tolerance);
  }
}

TEST_P(Operations, LensBlurIsADiscAndMotionBlurALine) {
  const Device device(options());
  Picture disc = response(device, LensBlur{6.3}, 21);
  EXPECT_NEAR(std::reduce(disc.values.begin(), disc.values.end()), 1, 1e-5);
  EXPECT_NEAR(disc.at(10, 10, 0) * pi * 6.3 * 6.3, 1, 1e-3);
  EXPECT_NEAR(disc.at(16, 10, 0) / disc.at(10, 10, 0), 0.79, 0.01);
  EXPECT_NEAR(disc.at(10, 4, 0), disc.at(16, 10, 0), 1e-7);
  EXPECT_NEAR(disc.at(17, 10, 0), 0, 1e-7);

  Picture flat = response(device, MotionBlur{5, 0}, 9);
  Picture rising = response(device, MotionBlur{5 * std::numbers::sqrt2, 45}, 9);
  for (int n = 0; n < 9; ++n) {
    const double expected = std::abs(n - 4) <= 2 ? 0.2 : 0;
    EXPECT_NEAR(flat.at(n, 4, 0), expected, 1e-6);
    EXPECT_NEAR(rising.at(n, 8 - n, 0), expected, 1e-6);
  }
}

TEST_P(Operations, RichardsonLucyUsesTheTrueAdjoint) {
  const Device device(options());
  for (const Boundary boundary : all_boundaries) {
    for (const Picture& picture : {random_picture(29, 18, 3, 1), random_picture(3, 2, 1, 2)}) {
      const Picture kernel = summing_to_one(random_picture(6, 7, 1, 3));
      EXPECT_LT(
          filter_error(filtered(device, picture, {{RichardsonLucy{table_of(kernel), 8}}, boundary}),
                       richardson_lucy(picture, kernel, 8, boundary), picture),
          kernel_tolerance);
    }
  }
}

TEST_P(Operations, BloomFollowsItsFormulaBetweenOtherOperations) {
  const Picture picture = random_picture(33, 40, 3, 1);
  const Picture kernel = random_picture(12, 9, 1, 2);
  const Picture shift = random_picture(3, 1, 1, 3);
  Picture expected = convolved(picture, shift, Boundary::clamp);
  const Picture glow = convolved(expected, summing_to_one(kernel), Boundary::zero);
  for (std::size_t n = 0; n < glow.values.size(); ++n) {
    expected.values[n] += 0.3 * (glow.values[n] - expected.values[n]);
  }
  const FilterSettings settings{
      {Convolve{table_of(shift)}, Bloom{0.3, table_of(kernel)}, Convolve{table_of(shift)}},
      Boundary::clamp};
  EXPECT_LT(filter_error(filtered(Device(options()), picture, settings),
                         convolved(expected, shift, Boundary::clamp), picture),
            kernel_tolerance);
}

TEST_P(Operations, TheDefaultBloomKeepsLightAndHasSixRays) {
  Picture star = response(Device(options()), Bloom{1}, 511);
  EXPECT_NEAR(std::reduce(star.values.begin(), star.values.end()), 1, 1e-3);
  std::vector<double> ring;
  for (int step = 0; step < 360; ++step) {
    const std::complex<double> point = std::polar(40.0, step * pi / 180);
    ring.push_back(star.at(255 + static_cast<int>(std::lround(point.real())),
                           255 + static_cast<int>(std::lround(point.imag())), 0));
  }
  const double bright = std::ranges::max(ring) / 10;
  int rays = 0;
  for (int step = 0; step < 360; ++step) {
    rays += ring[step] < bright && ring[(step + 1) % 360] >= bright ? 1 : 0;
  }
  EXPECT_EQ(rays, 6);
}

}  // namespace
}  // namespace spindrift::test
