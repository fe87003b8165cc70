#pragma once

#include "engine/ocean/kernels/spectrum.hpp"
#include "engine/ocean/kernels/wake_patch.hpp"
#include "fft/kernels/hooks.hpp"
#include "fft/kernels/line_array.hpp"

// A step of a wake is three passes. Its state is a = h + i psi, where h is the height and psi is
// the velocity potential times omega / g. The energy is the sum of |a|^2, and each wave of a only
// turns, by e^(-i omega t). Under a pressure of p metres of water it is a + p that turns. So a step
// is exact at any length, and since all else that it does is to multiply by at most 1, it cannot
// add energy.

namespace spindrift::ocean {

using fft::Pack;
using fft::Site;

/// A hull's pressure or a splash, over an ellipse.
struct Blob {
  float x;  ///< In metres from the patch's centre.
  float z;
  Complex<float> heading;
  float over_length;  ///< Of the half axes.
  float over_beam;
  float reach;  ///< The larger half axis.
  float height;
  float rim;  ///< 4 gives it a rim of the same volume, and 0 none.
  float foam;

  /// 1 at the middle, 0 at the edge and beyond.
  template <class V>
  SPINDRIFT_INLINE V inside(V from_x, float from_z) const {
    using fft::clamped;
    Complex<V> own = Complex<V>{from_x - x, from_z - z} * conjugate(heading);
    const V along = own.re * over_length;
    const V across = own.im * over_beam;
    return clamped(V(1.0F) - along * along - across * across, 0.0F, 1.0F);
  }

  template <class V>
  SPINDRIFT_INLINE V height_at(V inside) const {
    return inside * inside * (inside * rim + (1 - rim)) * height;
  }
};

/// What the first and the last pass share. A line is an x of the state.
struct WakeColumns {
  static constexpr int rounds = 1;
  static constexpr int channels = 1;
  static constexpr int neighbours = 2;
  static constexpr int most_blobs = 32;

  Patch patch;
  Blob blobs[most_blobs];
  int blob_count;
  float* real;
  float* imaginary;
  fft::LineArray<Complex> spectrum;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return patch.size; }

 protected:
  template <class V>
  struct Spot {
    V x;  ///< In sides from the centre.
    float z;
    V pressure;
    V foam;
  };

  template <class V>
  SPINDRIFT_INLINE static V& at(float* field, Site site) {
    return *reinterpret_cast<V*>(
        field + fft::line_place(site.line, site.index, site.length, fft::lane_count<V>));
  }

  template <class V>
  SPINDRIFT_INLINE Spot<V> spot(Site site) const {
    using fft::clamped;
    Spot<V> spot{patch.offset(fft::counting_from<V>(site.line), patch.centre_x),
                 patch.offset(static_cast<float>(site.index), patch.centre_z), 0.0F, 0.0F};
    const float side = patch.spacing * static_cast<float>(site.length);
    SPINDRIFT_NO_UNROLL
    for (int n = 0; n < blob_count; ++n) {
      if (fabsf(spot.z * side - blobs[n].z) > blobs[n].reach) {
        continue;
      }
      const V inside = blobs[n].inside(spot.x * side, spot.z * side);
      spot.pressure = spot.pressure + blobs[n].height_at(inside);
      spot.foam = clamped(clamped(inside * 2.0F, 0.0F, 1.0F) * blobs[n].foam, spot.foam, 1.0F);
    }
    return spot;
  }

  /// 0 for a texel that the seam has passed over, as the centre moved by `shift` sides.
  template <class V>
  SPINDRIFT_INLINE static V kept(const Spot<V>& spot, Complex<float> shift) {
    using fft::if_less;
    const V x = spot.x + shift.re;
    return if_less(x * x, 0.2501F, square(spot.z + shift.im) < 0.2501F ? 1.0F : 0.0F, 0.0F);
  }
};

/// Adds the blobs and transforms along z.
struct WakeOut : WakeColumns {
  static constexpr auto direction = fft::Direction::forward;
  static constexpr auto store_axis = fft::Axis::along_line;

  Complex<float> shift;
  float real_share;  ///< 0 takes psi alone.

  /// The state. Behind the loop over blobs, each of a GPU's loads would wait for the one before.
  template <class V>
  SPINDRIFT_INLINE Complex<V> seed(Site site) const {
    return {at<V>(real, site), at<V>(imaginary, site)};
  }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site, const Complex<V>& state) const {
    Spot<V> here = spot<V>(site);
    const V share = kept(here, shift);
    return {Complex<V>{state.re * share * real_share + here.pressure, state.im * share}};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    spectrum.at<V>(site.index, site.line, site.length) = value[0];
  }
};

template <class V>
struct alignas(Complex<V>) WakeRate {
  V hertz;
  V damping;  ///< A second.
};

/// Transforms along x, turns each wave, and transforms back. A line is a kz.
struct WakeTurn {
  static constexpr auto direction = fft::Direction::forward;
  static constexpr auto store_axis = fft::Axis::along_line;
  static constexpr int rounds = 1;
  static constexpr int channels = 1;
  static constexpr int neighbours = 2;

  fft::LineArray<Complex> from;
  fft::LineArray<Complex> to;
  fft::LineArray<WakeRate> rates;
  int size;
  float seconds;
  /// Instead of turning, it takes i psi to the height's rate + i times the potential.
  bool finds_motion;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return size; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {from.at<V>(site.line, site.index, site.length)};
  }

  template <class V>
  SPINDRIFT_INLINE Complex<V> gain(Site site) const {
    using fft::if_less, fft::nearest;
    WakeRate<V> rate = rates.at<V>(site.line, site.index, site.length);
    // A little under 1 / N^2, so that rounding cannot add energy either.
    const float scale = 0.999998F / square(static_cast<float>(site.length));
    if (finds_motion) {
      const V omega = rate.hertz * static_cast<float>(2 * fft::pi);
      const V potential = V(static_cast<float>(gravity)) / omega;
      return Complex<V>{if_less(0.0F, omega, potential, 0.0F), -omega} * scale;
    }
    const V turns = rate.hertz * seconds;
    return fft::unit_circle(nearest(turns) - turns) * (decay(rate.damping * seconds) * scale);
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    to.at<V>(site.index, site.line, site.length) = value[0];
  }

  /// About e^-x, and from 0 to 1 for any x that is not negative.
  template <class V>
  SPINDRIFT_INLINE static V decay(V x) {
    return V(1.0F) / (x * (x * 0.5F + 1.0F) + 1.0F);
  }
};

/// Transforms back along z, takes the hulls' pressure away again, and absorbs waves near the seam.
struct WakeBack : WakeColumns {
  static constexpr auto direction = fft::Direction::inverse;
  static constexpr auto store_axis = fft::Axis::across_lines;
  /// The sponge starts this many sides from the centre.
  static constexpr float clear_water = 0.33F;

  Complex<float> shift;
  float absorption;  ///< In this step, at the seam.
  float* foam;       ///< Null leaves it alone.
  float fading;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {spectrum.at<V>(site.line, site.index, site.length)};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    using fft::clamped;
    Spot<V> here = spot<V>(site);
    const V left = WakeTurn::decay((sponge(here.x) + sponge(here.z)) * absorption);
    at<V>(real, site) = (value[0].re - here.pressure) * left;
    at<V>(imaginary, site) = value[0].im * left;
    if (foam != nullptr) {
      const V old = at<V>(foam, site) * kept(here, shift) * left;
      at<V>(foam, site) = clamped(old - fading, here.foam, 1.0F);
    }
  }

 private:
  /// From 0 to 1 at the seam, and gentle at first, so that little is reflected.
  template <class V>
  SPINDRIFT_INLINE static V sponge(V offset) {
    using fft::clamped;
    constexpr float start = clear_water * clear_water;
    const V depth = clamped((offset * offset - start) * (1 / (0.25F - start)), 0.0F, 1.0F);
    return depth * depth;
  }
};

/// Over (kx, kz) in FFT order.
struct FillWakeTable {
  fft::LineArray<WakeRate> rates;
  Medium water;
  double step;  ///< In radians a metre.
  float damping;
  int size;
  int lanes;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const int i = signed_index(cell.x, size);
    const int j = signed_index(cell.y, size);
    const double steps = sqrt(static_cast<double>(i * i + j * j));
    const auto hertz = static_cast<float>(water.hertz(steps * step));
    // Waves that the grid can hardly hold would show its squares, so they last about a period.
    const float fineness = square(square(static_cast<float>(2 * steps / size)));
    rates.set(cell.y, cell.x, size, lanes, {hertz, damping + fineness * hertz});
  }
};

/// Over (x, z).
struct StoreWake {
  WakeSurface surface;
  fft::Sink sink;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const fft::Texel<float> texel = surface.texel(cell.x, cell.y);
    sink.open([&](auto texels) SPINDRIFT_INLINE_LAMBDA { texels.store(cell.x, cell.y, 0, texel); });
  }
};

}  // namespace spindrift::ocean
