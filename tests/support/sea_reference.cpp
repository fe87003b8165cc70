#include "tests/support/sea_reference.hpp"

#include <fftw3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <mutex>
#include <numbers>
#include <random>

#include "tests/support/error_norm.hpp"

namespace spindrift::test {
namespace {

using Number = std::complex<double>;
using Grid = std::vector<Number>;

constexpr double pi = std::numbers::pi;
constexpr double g = 9.81;
constexpr double tension = 7.4e-5;
constexpr int largest_direct_sum = 32;

double omega_of(double k, const SeaSettings& settings) {
  return std::sqrt((g * k + tension * k * k * k) * std::tanh(k * settings.depth.value_or(1e30)));
}

int signed_index(int index, int size) { return index < size / 2 ? index : index - size; }

/// In the order of the channels of the two planes.
Number factor(int field, double kx, double kz, const SeaSettings& settings) {
  const double k = std::max(std::sqrt(kx * kx + kz * kz), 1e-30);
  const double pull = settings.chop / (k * std::tanh(k * settings.depth.value_or(1e60)));
  const Number factors[] = {{0, pull * kx}, 1,       {0, pull * kz},  -pull * kx * kz,
                            {0, kx},        {0, kz}, -pull * kx * kx, -pull * kz * kz};
  return factors[field];
}

Grid advance(std::span<const std::complex<float>> h0, const SeaSettings& settings, double side,
             double seconds) {
  const int size = settings.resolution;
  Grid h(h0.size());
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      if (row == size / 2 || column == size / 2 || (row + column == 0 && settings.amplitudes)) {
        continue;
      }
      const double k =
          2 * pi / side * std::hypot(signed_index(column, size), signed_index(row, size));
      double omega = omega_of(k, settings);
      if (settings.loop && k > 0) {
        const double lowest = 2 * pi / *settings.loop;
        omega = std::max(omega - std::remainder(omega, lowest), lowest);
      }
      const Number turn = std::polar(1.0, omega * seconds);
      const Number opposite(h0[(size - row) % size * size + (size - column) % size]);
      h[row * size + column] =
          Number(h0[row * size + column]) * std::conj(turn) + std::conj(opposite) * turn;
    }
  }
  return h;
}

Grid sum_directly(const Grid& spectrum, int size) {
  Grid roots;
  for (int n = 0; n < size; ++n) {
    roots.push_back(std::polar(1.0, 2 * pi * n / size));
  }
  Grid field(spectrum.size());
  for (int point = 0; point < size * size; ++point) {
    for (int wave = 0; wave < size * size; ++wave) {
      const int phase = (point % size) * (wave % size) + (point / size) * (wave / size);
      field[point] += spectrum[wave] * roots[phase % size];
    }
  }
  return field;
}

void transpose(Grid& grid, int size) {
  constexpr int strip = 4;  // A cache line.
  for (int first = 0; first < size; first += strip) {
    for (int column = first; column < size; ++column) {
      for (int row = first; row < std::min(first + strip, column); ++row) {
        std::swap(grid[row * size + column], grid[column * size + row]);
      }
    }
  }
}

Grid sum_waves(Grid spectrum, int size) {
  if (size <= largest_direct_sum) {
    return sum_directly(spectrum, size);
  }
  // Rows, a transposition and rows again: FFTW's unmeasured 2D plans are many times slower.
  auto* data = reinterpret_cast<fftw_complex*>(spectrum.data());
  static std::mutex planner;
  std::unique_lock lock(planner);
  fftw_plan rows = fftw_plan_many_dft(1, &size, size, data, nullptr, 1, size, data, nullptr, 1,
                                      size, FFTW_BACKWARD, FFTW_ESTIMATE);
  lock.unlock();
  for (int axis = 0; axis < 2; ++axis) {
    fftw_execute(rows);
    transpose(spectrum, size);
  }
  lock.lock();
  fftw_destroy_plan(rows);
  return spectrum;
}

Grid field_of(Grid h, int field, int size, double side, const SeaSettings& settings) {
  for (int wave = 0; wave < size * size; ++wave) {
    h[wave] *= factor(field, 2 * pi / side * signed_index(wave % size, size),
                      2 * pi / side * signed_index(wave / size, size), settings);
  }
  return sum_waves(std::move(h), size);
}

double donelan_banner(double ratio, double angle) {
  double beta = std::pow(10, -0.4 + 0.8393 * std::exp(-0.567 * std::log(ratio * ratio)));
  if (ratio < 1.6) {
    beta = ratio < 0.95 ? 2.61 * std::pow(ratio, 1.3) : 2.28 * std::pow(ratio, -1.3);
  }
  return beta / std::pow(std::cosh(beta * angle), 2) / (2 * std::tanh(beta * pi));
}

/// `age` is omega_p U / g.
double spreading(Spreading law, double ratio, double angle, double age) {
  if (law == Spreading::cos2) {
    return std::abs(angle) < pi / 2 ? 2 / pi * std::pow(std::cos(angle), 2) : 0;
  }
  if (law == Spreading::donelan) {
    return donelan_banner(ratio, angle);
  }
  const double s = law == Spreading::mitsuyasu
                       ? 11.5 * std::pow(age, -2.5) * std::pow(ratio, ratio <= 1 ? 5 : -2.5)
                   : ratio <= 1 ? 6.97 * std::pow(ratio, 4.06)
                                : 9.77 * std::pow(ratio, -2.33 - 1.45 * (age - 1.17));
  return std::tgamma(s + 1) / (2 * std::sqrt(pi) * std::tgamma(s + 0.5)) *
         std::pow(std::abs(std::cos(angle / 2)), 2 * s);
}

double shallow_factor(double omega, const SeaSettings& settings) {
  const double x = std::min(omega * std::sqrt(settings.depth.value_or(1e30) / g), 2.0);
  return x <= 1 ? x * x / 2 : 1 - (2 - x) * (2 - x) / 2;
}

}  // namespace

double worst_field_error(std::span<const float> fields, const SeaSettings& settings,
                         std::span<const std::complex<float>> amplitudes, double seconds) {
  const int size = settings.resolution;
  const std::size_t cells = static_cast<std::size_t>(size) * size;
  const std::size_t cascades = settings.tiles.size();
  double worst = 0;
  for (std::size_t cascade = 0; cascade < cascades; ++cascade) {
    const double side = settings.tiles[cascade];
    const Grid h = advance(amplitudes.subspan(cascade * cells, cells), settings, side, seconds);
    const auto error_of = [&](int field) {
      std::vector<float> actual(cells);
      for (std::size_t cell = 0; cell < cells; ++cell) {
        actual[cell] = fields[((field / 4 * cascades + cascade) * cells + cell) * 4 + field % 4];
      }
      return relative_error(actual, field_of(h, field, size, side, settings));
    };
    std::array<std::future<double>, 8> errors;
    for (int field = 0; field < 8; ++field) {
      errors.at(field) = std::async(std::launch::async, error_of, field);
    }
    for (std::future<double>& error : errors) {
      worst = std::max(worst, error.get());
    }
  }
  return worst;
}

double cell_variance(const SeaSettings& settings, double side, double i, double j) {
  const double step = 2 * pi / side;
  const double k = step * std::hypot(i, j);
  const double angle = std::remainder(std::atan2(j, i) - settings.direction * pi / 180, 2 * pi);
  const double u = settings.wind_speed;
  if (settings.spectrum == Spectrum::phillips) {
    return settings.phillips_constant * std::exp(-std::pow(k * u * u / g, -2)) / std::pow(k, 4) *
           std::pow(std::cos(angle), 2) * (std::cos(angle) < 0 ? 0.07 : 1) * step * step;
  }
  const double omega = omega_of(k, settings);
  const double chi = std::min(g * settings.fetch_km * 1000 / (u * u), 12500.0);
  double peak = 22 * g / u * std::pow(chi, -1.0 / 3);
  const double sigma = omega <= peak ? 0.07 : 0.09;
  const double r = std::exp(-std::pow(omega - peak, 2) / (2 * sigma * sigma * peak * peak));
  double s = 0.076 * std::pow(chi, -0.22) * g * g / std::pow(omega, 5) *
             std::exp(-1.25 * std::pow(peak / omega, 4)) * std::pow(3.3, r);
  if (settings.spectrum == Spectrum::tma) {
    s *= shallow_factor(omega, settings);
  } else if (settings.spectrum == Spectrum::pierson_moskowitz) {
    peak = 0.877 * g / u;
    s = 0.0081 * g * g / std::pow(omega, 5) * std::exp(-0.74 * std::pow(g / (u * omega), 4));
  }
  const double slope =
      (omega_of(k * (1 + 1e-6), settings) - omega_of(k * (1 - 1e-6), settings)) / (2e-6 * k);
  return s * spreading(settings.spreading, omega / peak, angle, peak * u / g) * slope / k * step *
         step;
}

SeaSettings white_sea(int resolution, std::vector<double> tiles, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal(0, 1.0F / static_cast<float>(resolution));
  std::vector<std::complex<float>> amplitudes(tiles.size() * resolution * resolution);
  for (std::complex<float>& value : amplitudes) {
    value = {normal(random), normal(random)};
  }
  return {.chop = 0.8,
          .resolution = resolution,
          .tiles = std::move(tiles),
          .amplitudes = std::make_shared<decltype(amplitudes)>(std::move(amplitudes))};
}

}  // namespace spindrift::test
