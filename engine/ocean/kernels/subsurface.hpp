#pragma once

#include "engine/ocean/kernels/gauge.hpp"

// Linear wave theory under the surface. Each wave fades with depth at its own rate, so a transform
// would serve only one depth. These kernels sum the waves at each point instead, and leave out
// those that do not reach it.

namespace spindrift::ocean {

/// e^-x for positive x, to 3e-6: the Taylor series at x / 32, squared five times. Beyond 16 it
/// stays at 1e-7.
template <class V>
SPINDRIFT_INLINE V decay(V x) {
  using fft::clamped;
  const V step = clamped(x, 0.0F, 16.0F) * (-1.0F / 32);
  V power = 1.0F;
  SPINDRIFT_UNROLL
  for (int term = 8; term > 0; --term) {
    power = power * (step * (1.0F / static_cast<float>(term))) + 1.0F;
  }
  SPINDRIFT_UNROLL
  for (int halving = 0; halving < 5; ++halving) {
    power = power * power;
  }
  return power;
}

/// A point's velocity and acceleration, and the height of water whose weight is its pressure.
template <class V>
struct Kinematics {
  V velocity[3];
  V acceleration[3];
  V head;
};

/// Over (strip, point). A strip is every `strips`-th row of each cascade.
struct SumWaves : ColumnPass {
  /// Waves with k times the point's depth above this have faded to 6e-6.
  static constexpr float reach = 12;

  const Survey::Place* places;
  const float* elevations;
  Kinematics<float>* sums;
  int strips;

  int size;  ///< Of the table.
  int cascades;
  unsigned splines;  ///< As FillWaveTable's, whose gain is undone here.
  double tiles_a_metre[most_cascades];
  float depth;  ///< 0 is endless.

  template <class V = float>
  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    using fft::sum_of_lanes;
    // Above the mean level, short waves would grow without bound.
    const float below = fmaxf(-elevations[cell.y], 0);
    Kinematics<V> sum{{0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, 0.0F};
    for (int cascade = 0; cascade < cascades; ++cascade) {
      add_strip(cascade, cell.x, places[cell.y], below, sum);
    }
    Kinematics<float>& total = sums[cell.y * strips + cell.x];
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      total.velocity[axis] = sum_of_lanes(sum.velocity[axis]);
      total.acceleration[axis] = sum_of_lanes(sum.acceleration[axis]);
    }
    total.head = sum_of_lanes(sum.head);
  }

 private:
  static constexpr auto turn = static_cast<float>(2 * fft::pi);

  template <class V>
  SPINDRIFT_INLINE void add_strip(int cascade, int strip, Survey::Place place, float below,
                                  Kinematics<V>& sum) const {
    using fft::if_less, fft::nearest;
    const float step = turn * static_cast<float>(tiles_a_metre[cascade]);
    const float x = within_tile(place.x * tiles_a_metre[cascade]);
    const float z = within_tile(place.z * tiles_a_metre[cascade]);
    const auto count = static_cast<int>(
        fminf(static_cast<float>(columns[cascade]), 1 + reach / fmaxf(step * below, 1e-6F)));
    const float texel = (splines >> cascade & 1) != 0 ? 1 / static_cast<float>(size) : 0;
    for (int row = 1 - count + strip; row < count; row += strips) {
      const auto j = static_cast<float>(row);
      const float row_response = spline_response(j * texel);
      for (int column = 0; column < count; column += fft::lane_count<V>) {
        const V i = fft::counting_from<V>(column);
        // A column stands for its mirror image too, but for the first. DC is no wave.
        const V copies = if_less(i, 0.5F, row == 0 ? 0.0F : 1.0F, 2.0F);
        const V turns = i * x + j * z;
        Complex<V> here = fft::unit_circle(turns - nearest(turns)) *
                          (copies * spline_response(i * texel) * row_response);
        add_waves(Site{size, cascade, 0, column, row & (size - 1)}, here, step, below, sum);
      }
    }
  }

  /// `here` is e^(i k x), with the waves' weights.
  template <class V>
  SPINDRIFT_INLINE void add_waves(Site site, const Complex<V>& here, float step, float below,
                                  Kinematics<V>& sum) const {
    using fft::clamped, fft::inverse_sqrt;
    Wave<V> wave = wave_at<V>(site);
    Split<V> hertz = hertz_at<V>(site);
    Complex<V> phase = phase_of(hertz);
    const V omega = hertz.high * turn;
    Complex<V> height = (wave.cosine * phase.re + wave.sine * phase.im) * here;
    Complex<V> rate = (wave.sine * phase.re - wave.cosine * phase.im) * here * omega;

    const V i = fft::counting_from<V>(site.line);
    const auto j = static_cast<float>(signed_index(site.index, size));
    const V squared = i * i + (j * j + 1e-20F);
    const V over_length = inverse_sqrt(squared);
    const V k = squared * over_length * step;
    V pressure = decay(k * below);  // cosh k(y + d) / cosh kd
    V horizontal = pressure;        // cosh k(y + d) / sinh kd
    V vertical = pressure;          // sinh k(y + d) / sinh kd
    if (depth > 0) {
      const V direct = pressure;
      const V mirrored = decay(k * (2 * depth - below));
      const V over_sinh = V(1.0F) / clamped(V(1.0F) - direct * mirrored, 1e-6F, 1.0F);
      pressure = (direct + mirrored) / (direct * mirrored + 1.0F);
      horizontal = (direct + mirrored) * over_sinh;
      vertical = (direct - mirrored) * over_sinh;
    }

    const V pull = omega * omega;
    const V speed = -rate.im * horizontal * over_length;
    const V push = height.im * pull * horizontal * over_length;
    sum.velocity[0] = sum.velocity[0] + speed * i;
    sum.velocity[1] = sum.velocity[1] + rate.re * vertical;
    sum.velocity[2] = sum.velocity[2] + speed * j;
    sum.acceleration[0] = sum.acceleration[0] + push * i;
    sum.acceleration[1] = sum.acceleration[1] - height.re * pull * vertical;
    sum.acceleration[2] = sum.acceleration[2] + push * j;
    sum.head = sum.head + height.re * pressure;
  }
};

/// Adds up each point's strips, in place of what Survey found at the surface above it. Over points.
struct GatherWaves {
  const Kinematics<float>* sums;
  const float* elevations;
  Survey::Answer* answers;
  int strips;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const Survey::Answer surface = answers[cell.x];
    Survey::Answer answer{
        surface.height, {surface.normal[0], surface.normal[1], surface.normal[2]}, {}, {}, 0};
    const bool in_air = elevations[cell.x] > fmaxf(surface.height, 0);
    for (int strip = 0; strip < strips && !in_air; ++strip) {
      const Kinematics<float>& sum = sums[cell.x * strips + strip];
      SPINDRIFT_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        answer.velocity[axis] += sum.velocity[axis];
        answer.acceleration[axis] += sum.acceleration[axis];
      }
      answer.pressure += specific_weight * sum.head;
    }
    // Within a crest it follows the surface with its chop, where the whole pressure is 0.
    if (!in_air && elevations[cell.x] > 0) {
      answer.pressure = surface.pressure;
    }
    answers[cell.x] = answer;
  }
};

}  // namespace spindrift::ocean
