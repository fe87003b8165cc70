#include "tests/support/filter_reference.hpp"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <random>

namespace spindrift::test {
namespace {

std::optional<int> inside(int position, int size, Boundary boundary) {
  while (position < 0 || position >= size) {
    if (boundary == Boundary::zero) {
      return std::nullopt;
    }
    if (boundary == Boundary::clamp) {
      position = position < 0 ? 0 : size - 1;
    } else if (boundary == Boundary::wrap) {
      position += position < 0 ? size : -size;
    } else {
      position = (position < 0 ? -1 : 2 * size - 1) - position;
    }
  }
  return position;
}

/// Calls visit(output, input, weight) for each term of the blur, with places in `values`.
template <class Visit>
void for_terms(const Picture& picture, const Picture& kernel, Boundary boundary, Visit visit) {
  const int channels = picture.channels;
  for (int tap = 0; tap < kernel.width * kernel.height; ++tap) {
    for (int y = 0; y < picture.height; ++y) {
      const auto row = inside(y - tap / kernel.width + kernel.height / 2, picture.height, boundary);
      for (int x = 0; row && x < picture.width; ++x) {
        const auto column =
            inside(x - tap % kernel.width + kernel.width / 2, picture.width, boundary);
        for (int c = 0; column && c < channels; ++c) {
          visit((y * picture.width + x) * channels + c,
                (*row * picture.width + *column) * channels + c,
                kernel.values[tap * kernel.channels + c % kernel.channels]);
        }
      }
    }
  }
}

Picture adjoint(const Picture& picture, const Picture& kernel, Boundary boundary) {
  Picture result = flat_picture(picture.width, picture.height, picture.channels, 0);
  for_terms(picture, kernel, boundary, [&](int output, int input, double weight) {
    result.values[input] += weight * picture.values[output];
  });
  return result;
}

void transform(std::vector<std::complex<double>>& grid, int width, int height, int sign) {
  auto* data = reinterpret_cast<fftw_complex*>(grid.data());
  fftw_plan plan = fftw_plan_dft_2d(height, width, data, data, sign, FFTW_ESTIMATE);
  fftw_execute(plan);
  fftw_destroy_plan(plan);
}

double frequency(int index, int size) {
  return (2 * index < size ? index : index - size) / (1.0 * size);
}

}  // namespace

double Picture::extended(int x, int y, int channel, Boundary boundary) const {
  const auto column = inside(x, width, boundary);
  const auto row = inside(y, height, boundary);
  return column && row ? values[(*row * width + *column) * channels + channel] : 0;
}

Picture flat_picture(int width, int height, int channels, double value) {
  return {width, height, channels,
          std::vector(static_cast<std::size_t>(width) * height * channels, value)};
}

Picture random_picture(int width, int height, int channels, unsigned seed) {
  Picture picture = flat_picture(width, height, channels, 0);
  std::mt19937 random(seed);
  std::ranges::generate(picture.values,
                        [&] { return std::uniform_real_distribution<float>()(random); });
  return picture;
}

SharedTable table_of(const Picture& picture) {
  return std::make_shared<Table>(Table{picture.width,
                                       picture.height,
                                       picture.channels,
                                       {picture.values.begin(), picture.values.end()}});
}

Picture filtered(const Device& device, const Picture& picture, const FilterSettings& settings,
                 Alpha alpha) {
  const FilterEnd end{.format = {.channels = picture.channels, .alpha = alpha}};
  const std::vector<float> input(picture.values.begin(), picture.values.end());
  std::vector<float> output(input.size(), std::numeric_limits<float>::quiet_NaN());
  Filter(device, {picture.width, picture.height, end, end}, settings).run(input, output);
  return {picture.width, picture.height, picture.channels, {output.begin(), output.end()}};
}

double filter_error(const Picture& actual, const Picture& expected, const Picture& input) {
  double difference = 0;
  double output_size = 0;
  double input_size = 0;
  for (std::size_t n = 0; n < expected.values.size(); ++n) {
    difference += std::pow(actual.values.at(n) - expected.values[n], 2);
    output_size += std::pow(expected.values[n], 2);
    input_size += std::pow(input.values.at(n), 2);
  }
  return std::sqrt(difference / std::max(input_size, output_size));
}

Picture convolved(const Picture& picture, const Picture& kernel, Boundary boundary) {
  Picture result = flat_picture(picture.width, picture.height, picture.channels, 0);
  for_terms(picture, kernel, boundary, [&](int output, int input, double weight) {
    result.values[output] += weight * picture.values[input];
  });
  return result;
}

Picture with_gain(const Picture& picture, const GainFormula& gain, Boundary boundary, int margin) {
  const bool repeats = boundary == Boundary::mirror || boundary == Boundary::wrap;
  const int copies = boundary == Boundary::mirror ? 2 : 1;
  margin = repeats ? 0 : margin;
  const int width = copies * picture.width + 2 * margin;
  const int height = copies * picture.height + 2 * margin;
  Picture result = picture;
  std::vector<std::complex<double>> grid(static_cast<std::size_t>(width) * height);
  for (int c = 0; c < picture.channels; ++c) {
    for (int n = 0; n < width * height; ++n) {
      grid[n] = picture.extended(n % width - margin, n / width - margin, c, boundary);
    }
    transform(grid, width, height, FFTW_FORWARD);
    for (int n = 0; n < width * height; ++n) {
      grid[n] *=
          gain(frequency(n % width, width), frequency(n / width, height)) / (1.0 * width * height);
    }
    transform(grid, width, height, FFTW_BACKWARD);
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        result.at(x, y, c) = grid[(y + margin) * width + x + margin].real();
      }
    }
  }
  return result;
}

Picture richardson_lucy(const Picture& picture, const Picture& kernel, int iterations,
                        Boundary boundary) {
  const Picture weights =
      adjoint(flat_picture(picture.width, picture.height, picture.channels, 1), kernel, boundary);
  Picture estimate = picture;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    Picture ratio = convolved(estimate, kernel, boundary);
    std::ranges::transform(picture.values, ratio.values, ratio.values.begin(), std::divides());
    const Picture correction = adjoint(ratio, kernel, boundary);
    for (std::size_t n = 0; n < estimate.values.size(); ++n) {
      estimate.values[n] *= correction.values[n] / weights.values[n];
    }
  }
  return estimate;
}

}  // namespace spindrift::test
