#pragma once

#include "engine/ocean/kernels/passes.hpp"
#include "engine/ocean/kernels/wake_patch.hpp"

namespace spindrift::ocean {

/// Of sea water at 1025 kg/m^3, in pascals a metre.
inline constexpr auto specific_weight = static_cast<float>(1025 * gravity);

/// The half planes of the displacement, from the first or the second time derivative of H.
struct RateColumns : ColumnPass {
  static constexpr int rounds = 3;

  int order;

  /// Each round works H out again: with a seed beside the orbits, registers spill on some cards.
  void seed() const = delete;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    Split<V> hertz = hertz_at<V>(site);
    const V omega = hertz.high * static_cast<float>(2 * fft::pi);
    Complex<V> phase = times_i(phase_of(hertz)) * omega;
    if (order == 2) {
      phase = times_i(phase) * omega;
    }
    return ColumnPass::load(site, height_at(site, phase));
  }
};

/// After RateColumns, the water's velocity or acceleration. Chop has no part in them.
struct RateRows : Rows {
  static constexpr int rounds = 1;

  fft::MemoryTexels<fft::FloatTexel> rates;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 2> load(Site site) const {
    return {sideways<V>(site), alone(site, half_plane<V>(site, h_plain))};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 2>& fields) const {
    rates.store(site.index, site.line, cascade_of(site),
                fft::Texel<V>{fields[0].re, fields[1].re, fields[0].im, 0.0F});
  }
};

/// In tiles, from -1/2 to 1/2. From here on floats are exact enough, however far the place is.
SPINDRIFT_INLINE float within_tile(double tiles) { return static_cast<float>(tiles - rint(tiles)); }

SPINDRIFT_INLINE void add(fft::Texel<float>& total, float weight, fft::Texel<float> texel) {
  SPINDRIFT_UNROLL
  for (int c = 0; c < 4; ++c) {
    total[c] += weight * texel[c];
  }
}

/// The cubic B-spline's weights for the four texels around a point, `t` past the second.
SPINDRIFT_INLINE Pack<float, 4> spline_weights(float t) {
  const float s = 1 - t;
  constexpr float sixth = 1.0F / 6;
  return {s * s * s * sixth, t * t * (t / 2 - 1) + 4 * sixth, s * s * (s / 2 - 1) + 4 * sixth,
          t * t * t * sixth};
}

/// At (x, z) in a square of coefficients that repeats. Bilinear filtering would take a tenth of the
/// height from a wave of six samples.
SPINDRIFT_INLINE fft::Texel<float> bicubic(const fft::Texel<float>* square, int size, float x,
                                           float z) {
  const float left = floorf(x);
  const float top = floorf(z);
  const Pack<float, 4> across = spline_weights(x - left);
  const Pack<float, 4> down = spline_weights(z - top);
  fft::Texel<float> result{};
  SPINDRIFT_UNROLL
  for (int j = 0; j < 4; ++j) {
    const fft::Texel<float>* row = square + ((static_cast<int>(top) + j - 1) & (size - 1)) * size;
    SPINDRIFT_UNROLL
    for (int i = 0; i < 4; ++i) {
      add(result, across[i] * down[j], row[(static_cast<int>(left) + i - 1) & (size - 1)]);
    }
  }
  return result;
}

/// As OpenGL filters: between the four texels around (x, z), which `texel` gives.
template <class Texels>
SPINDRIFT_INLINE fft::Texel<float> bilinear(float x, float z, Texels texel) {
  const float left = floorf(x);
  const float top = floorf(z);
  const auto i = static_cast<int>(left);
  const auto j = static_cast<int>(top);
  const fft::Texel<float> corners[] = {texel(i, j), texel(i + 1, j), texel(i, j + 1),
                                       texel(i + 1, j + 1)};
  fft::Texel<float> result;
  SPINDRIFT_UNROLL
  for (int c = 0; c < 4; ++c) {
    const float upper = corners[0][c] + (corners[1][c] - corners[0][c]) * (x - left);
    const float lower = corners[2][c] + (corners[3][c] - corners[2][c]) * (x - left);
    result[c] = upper + (lower - upper) * (z - top);
  }
  return result;
}

/// Finds the water above places. Over (place % `width`, place / `width`).
struct Survey {
  static constexpr int width = 16;

  struct Place {
    double x;
    double z;
  };

  struct Answer {
    float height;
    float normal[3];
    float velocity[3];
    float acceleration[3];
    float pressure;
  };

  const Place* places;
  Answer* answers;
  int count;

  // Each is [cascade][z][x].
  const fft::Texel<float>* displacements;
  const fft::Texel<float>* slopes;
  const fft::Texel<float>* velocities;
  const fft::Texel<float>* accelerations;
  int size;
  int cascades;
  unsigned splines;  ///< As FillWaveTable's. The other cascades are read as OpenGL filters them.
  double tiles_a_metre[most_cascades];
  float texels_a_metre[most_cascades];

  WakeSurface wake;
  Place wake_centre;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const int index = cell.y * width + cell.x;
    if (index >= count) {
      return;
    }
    const Place place = places[index];
    const Anchors anchors = anchors_of(place);
    const Rest rest = rest_under(anchors);
    const fft::Texel<float> slope = sum(slopes, anchors, rest.offset);
    const fft::Texel<float> velocity = sum(velocities, anchors, rest.offset);
    const fft::Texel<float> acceleration = sum(accelerations, anchors, rest.offset);
    const Ripple ripple = ripple_at(place, rest.offset);

    // The cross product of the displaced surface's tangents. Its height is the Jacobian, which is
    // held positive where a crest folds over.
    const float slope_x = slope[0] + ripple.surface[1];
    const float slope_z = slope[1] + ripple.surface[2];
    const float dxz = rest.displacement[3];
    const float x = dxz * slope_z - (1 + slope[3]) * slope_x;
    const float y = fmaxf((1 + slope[2]) * (1 + slope[3]) - dxz * dxz, 0.01F);
    const float z = dxz * slope_x - (1 + slope[2]) * slope_z;
    const float unit = 1 / sqrtf(x * x + y * y + z * z);
    const float height = rest.displacement[1] + ripple.surface[0];
    answers[index] = {height,
                      {x * unit, y * unit, z * unit},
                      {velocity[0] + ripple.velocity[0], velocity[1] + ripple.velocity[1],
                       velocity[2] + ripple.velocity[2]},
                      {acceleration[0], acceleration[1], acceleration[2]},
                      specific_weight * height};
  }

 private:
  using Offset = Complex<float>;  ///< (x, z) in metres from the place.
  /// The place in each cascade's texels.
  using Anchors = Pack<Complex<float>, most_cascades>;

  struct Rest {
    Offset offset;
    fft::Texel<float> displacement;
  };

  struct Ripple {
    fft::Texel<float> surface;
    fft::Texel<float> velocity;
  };

  SPINDRIFT_INLINE static float dot(Offset a, Offset b) { return a.re * b.re + a.im * b.im; }

  SPINDRIFT_INLINE Anchors anchors_of(Place place) const {
    Anchors anchors;
    SPINDRIFT_UNROLL
    for (int cascade = 0; cascade < most_cascades; ++cascade) {
      anchors[cascade] = Complex<float>{within_tile(place.x * tiles_a_metre[cascade]),
                                        within_tile(place.z * tiles_a_metre[cascade])} *
                         static_cast<float>(size);
    }
    return anchors;
  }

  /// With constant indices, which keep the anchors in a GPU's registers.
  SPINDRIFT_INLINE static Complex<float> anchor_of(const Anchors& anchors, int cascade) {
    Complex<float> anchor{};
    SPINDRIFT_UNROLL
    for (int each = 0; each < most_cascades; ++each) {
      anchor = each == cascade ? anchors[each] : anchor;
    }
    return anchor;
  }

  /// Over cascades. Those that are filtered linearly go four at a time with no branch between them,
  /// so that their loads overlap.
  SPINDRIFT_INLINE fft::Texel<float> sum(const fft::Texel<float>* plane, const Anchors& anchors,
                                         Offset offset) const {
    fft::Texel<float> total{};
    SPINDRIFT_UNROLL
    for (int cascade = 0; cascade < most_cascades; ++cascade) {
      if (cascade % 4 == 0 && cascade >= cascades) {
        break;
      }
      const bool used = cascade < cascades && (splines >> cascade & 1) == 0;
      const fft::Texel<float>* layer = plane + (cascade < cascades ? cascade * size * size : 0);
      const Complex<float> at = anchors[cascade] + offset * texels_a_metre[cascade];
      add(total, used ? 1.0F : 0.0F,
          bilinear(at.re, at.im, [&](int x, int z) SPINDRIFT_INLINE_LAMBDA {
            return layer[(z & (size - 1)) * size + (x & (size - 1))];
          }));
    }
    // Unrolled, this loop would take seconds to compile.
    SPINDRIFT_NO_UNROLL
    for (int cascade = 0; splines >> cascade != 0; ++cascade) {
      if ((splines >> cascade & 1) != 0) {
        const Complex<float> at = anchor_of(anchors, cascade) + offset * texels_a_metre[cascade];
        add(total, 1, bicubic(plane + cascade * size * size, size, at.re, at.im));
      }
    }
    return total;
  }

  /// Solves rest + D(rest) = place. Where the sea does not fold, the miss is the gradient of a
  /// convex function, so Barzilai and Borwein's steps (1988) suit it; plain ones crawl on a crest.
  SPINDRIFT_INLINE Rest rest_under(const Anchors& anchors) const {
    constexpr int most_steps = 32;
    constexpr float near_enough = 2e-4F;
    constexpr float farthest = 1e4F;  // Keeps texel numbers in an int, whatever the amplitudes.
    Rest best{};
    float least = 0;
    Offset offset{};
    Offset last_offset{};
    Offset last_miss{};
    for (int step = 0; step < most_steps; ++step) {
      const fft::Texel<float> displacement = sum(displacements, anchors, offset);
      const Offset miss = offset + Offset{displacement[0], displacement[2]};
      if (step == 0 || dot(miss, miss) < least) {
        least = dot(miss, miss);
        best = {offset, displacement};
      }
      if (least < near_enough * near_enough) {
        break;
      }
      const Offset moved = offset - last_offset;
      const Offset gained = miss - last_miss;
      const bool convex = dot(moved, gained) > 1e-20F;
      const float stride = convex ? dot(moved, gained) / dot(gained, gained) : 1;
      last_offset = offset;
      last_miss = miss;
      offset = offset - miss * fft::clamped(stride, 0.1F, 4);
      offset = {fft::clamped(offset.re, -farthest, farthest),
                fft::clamped(offset.im, -farthest, farthest)};
    }
    return best;
  }

  /// The wake rides on the waves: it is read where the water rests.
  SPINDRIFT_INLINE Ripple ripple_at(Place place, Offset offset) const {
    if (wake.patch.size == 0) {
      return {};
    }
    const float x = (static_cast<float>(place.x - wake_centre.x) + offset.re) / wake.patch.spacing;
    const float z = (static_cast<float>(place.z - wake_centre.z) + offset.im) / wake.patch.spacing;
    if (2 * fmaxf(fabsf(x), fabsf(z)) >= static_cast<float>(wake.patch.size)) {
      return {};
    }
    const float at_x = x + wake.patch.centre_x;
    const float at_z = z + wake.patch.centre_z;
    return {bilinear(at_x, at_z,
                     [&](int i, int j) SPINDRIFT_INLINE_LAMBDA { return wake.texel(i, j); }),
            bilinear(at_x, at_z,
                     [&](int i, int j) SPINDRIFT_INLINE_LAMBDA { return wake.velocity(i, j); })};
  }
};

}  // namespace spindrift::ocean
