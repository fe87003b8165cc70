#include "tests/support/sea_statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

namespace spindrift::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr int window = 128;

/// Adds one window's periodogram, in units of variance a band.
void add_periodogram(std::span<const float> heights, double mean, std::vector<double>& sum) {
  static const auto roots = [] {
    std::array<std::complex<double>, window> all;
    for (int n = 0; n < window; ++n) {
      all.at(n) = std::polar(1.0, 2 * pi * n / window);
    }
    return all;
  }();
  for (std::size_t band = 0; band < sum.size(); ++band) {
    std::complex<double> wave;
    for (std::size_t n = 0; n < window; ++n) {
      wave += (heights[n] - mean) * (1 - roots[n].real()) * roots[band * n % window];
    }
    sum[band] += 2 * std::norm(wave) / (1.5 * window * window);
  }
}

/// The top of a parabola through the logarithms of the highest band and its neighbours.
double peak_band(const std::vector<double>& density) {
  const auto top = std::max_element(density.begin() + 1, density.end() - 1);
  const double before = std::log(top[-1] / *top);
  const double after = std::log(top[1] / *top);
  return static_cast<double>(top - density.begin()) + (before - after) / (2 * (before + after));
}

}  // namespace

std::vector<Place> scattered(int count, double reach, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> metres(-reach, reach);
  std::vector<Place> places(count);
  for (Place& place : places) {
    place = {metres(random), metres(random)};
  }
  return places;
}

std::vector<float> heights_of(const Reading& reading) {
  std::vector<float> heights;
  for (const Water& water : reading.water()) {
    heights.push_back(water.height);
  }
  return heights;
}

double SeaStatistics::error_from(const std::function<double(double)>& expected) const {
  double difference = 0;
  double total = 0;
  for (std::size_t band = 1; band < density.size(); ++band) {
    const double wanted = expected(static_cast<double>(band) * band_hertz);
    difference += std::pow(density[band] - wanted, 2);
    total += wanted * wanted;
  }
  return std::sqrt(difference / total);
}

SeaStatistics measure_sea(Gauge& gauge, std::span<const Place> places, double step, int segments) {
  const int frames = (segments + 1) * window / 2;
  const double samples = frames * static_cast<double>(places.size());
  std::vector<std::vector<float>> records(places.size());
  SeaStatistics sea{.band_hertz = 1 / (window * step), .density = std::vector<double>(window / 2)};
  double mean_square = 0;
  std::complex<double> flux;
  for (int frame = 0; frame < frames; ++frame) {
    const Reading reading = gauge.ask(places, frame * step);
    for (std::size_t place = 0; const Water& water : reading.water()) {
      records[place++].push_back(water.height);
      sea.mean_level += water.height / samples;
      mean_square += water.height * water.height / samples;
      flux +=
          std::complex<double>(water.height * water.velocity[0], water.height * water.velocity[2]);
    }
  }
  for (const std::vector<float>& record : records) {
    for (std::size_t first = 0; first + window <= record.size(); first += window / 2) {
      add_periodogram(std::span(record).subspan(first), sea.mean_level, sea.density);
    }
  }
  for (double& density : sea.density) {
    density /= segments * static_cast<double>(places.size()) * sea.band_hertz;
  }
  sea.height = 4 * std::sqrt(mean_square - sea.mean_level * sea.mean_level);
  sea.peak_period = 1 / (peak_band(sea.density) * sea.band_hertz);
  sea.direction = std::arg(flux) * 180 / pi;
  return sea;
}

std::function<double(double)> jonswap_density(double height, double period, double gamma) {
  const auto shape = [gamma](double ratio) {
    const double sigma = ratio <= 1 ? 0.07 : 0.09;
    return std::pow(ratio, -5) * std::exp(-1.25 * std::pow(ratio, -4)) *
           std::pow(gamma, std::exp(-std::pow((ratio - 1) / sigma, 2) / 2));
  };
  double area = 0;
  for (int n = 60; n < 4000; ++n) {
    area += shape(n / 200.0) / 200;
  }
  return [=](double hertz) { return height * height / 16 * period * shape(hertz * period) / area; };
}

double wave_number_for(double period, double depth) {
  double low = 0;
  double high = 1000;
  for (int step = 0; step < 80; ++step) {
    const double k = (low + high) / 2;
    const double squared = (9.81 * k + 7.4e-5 * k * k * k) * (depth > 0 ? std::tanh(k * depth) : 1);
    (squared < std::pow(2 * pi / period, 2) ? low : high) = k;
  }
  return low;
}

}  // namespace spindrift::test
