#pragma once

#include <complex>
#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "spindrift/range.hpp"

// Lengths are in pixels and frequencies in cycles a pixel. x runs along a row, y from row to row.

namespace spindrift {

/// What lies beyond the edge of a picture `a b c d`.
enum class Boundary {
  mirror,  ///< b a | a b c d
  clamp,   ///< a a | a b c d
  zero,    ///< 0 0 | a b c d
  wrap,    ///< c d | a b c d
};

/// A kernel or a mask: [y][x][channel], with its centre at (width / 2, height / 2). It has one
/// channel for all of a picture's colours, or one for each.
struct Table {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::vector<float> values;
};

/// Shared, so that settings copy cheaply. A filter tells tables apart by their pointers,
/// so make a new table rather than changing one.
using SharedTable = std::shared_ptr<const Table>;

struct Gaussian {
  double sigma = 2;
  bool operator==(const Gaussian&) const = default;
};

/// x + amount (x - its Gaussian blur)
struct Sharpen {
  double sigma = 1;
  double amount = 1;
  bool operator==(const Sharpen&) const = default;
};

/// The mean over a disc.
struct LensBlur {
  double radius = 8;
  bool operator==(const LensBlur&) const = default;
};

/// The mean along a line. 0 degrees is along a row, and 90 is up if the top row comes first.
struct MotionBlur {
  double length = 20;
  double degrees = 0;
  bool operator==(const MotionBlur&) const = default;
};

/// Butterworth's, in its squared form: 1 / (1 + q), where q = (f / cutoff)^(2 order).
struct Lowpass {
  double cutoff = 0.05;
  int order = 2;
  bool operator==(const Lowpass&) const = default;
};

/// q / (1 + q)
struct Highpass {
  double cutoff = 0.05;
  int order = 2;
  bool operator==(const Highpass&) const = default;
};

/// Highpass at `low` times Lowpass at `high`.
struct Bandpass {
  double low = 0.02;
  double high = 0.1;
  int order = 2;
  bool operator==(const Bandpass&) const = default;
};

/// Removes one pattern of stripes: a Highpass around (fx, fy) times one around its mirror point.
struct Notch {
  double fx = 0.1;
  double fy = 0;
  double radius = 0.01;
  int order = 2;
  bool operator==(const Notch&) const = default;
};

/// A picture of the gain, of any size, spanning -1/2 to 1/2 with frequency 0 at its centre. It is
/// interpolated linearly, and averaged with its mirror image so that the result is real.
struct Mask {
  SharedTable gains;
  bool operator==(const Mask&) const = default;
};

/// True convolution with the kernel as it is. It may be larger than the picture.
struct Convolve {
  SharedTable kernel;
  bool operator==(const Convolve&) const = default;
};

/// Undoes a blur by `kernel`: conj(H) / (|H|^2 + balance L^2), where L is the Laplacian's gain.
struct Wiener {
  SharedTable kernel;
  double balance = 0.01;
  bool operator==(const Wiener&) const = default;
};

/// The host's own gain. It is called on the thread that sets it, for each frequency in use.
struct Gain {
  using Function = std::function<std::complex<double>(double fx, double fy)>;
  std::shared_ptr<const Function> function;
  /// How far its response to one pixel spreads. Knowing it saves time and memory.
  std::optional<int> reach{};
  bool operator==(const Gain&) const = default;
};

/// Undoes a blur by `kernel` in steps. The kernel may not be negative, and negative pixels count as
/// 0.
struct RichardsonLucy {
  SharedTable kernel;
  int iterations = 20;
  bool operator==(const RichardsonLucy&) const = default;
};

/// x + strength (K * c - c), where c = min(x, 65504) and K is the kernel scaled to sum to 1. The
/// boundary is always zero. With no kernel, it is the diffraction of a bladed aperture.
struct Bloom {
  double strength = 0.1;
  SharedTable kernel{};
  bool operator==(const Bloom&) const = default;
};

/// All but the last two are linear. Linear ones in a row cost as much as one.
using Operation = std::variant<Gaussian, Sharpen, LensBlur, MotionBlur, Lowpass, Highpass, Bandpass,
                               Notch, Mask, Convolve, Wiener, Gain, RichardsonLucy, Bloom>;

struct FilterSettings {
  /// In the order of their use. With none, a filter only converts.
  std::vector<Operation> operations;
  Boundary boundary = Boundary::mirror;

  bool operator==(const FilterSettings&) const = default;
};

namespace limits {
inline constexpr Range sigma{0, 2000};
inline constexpr Range amount{-100, 100};
inline constexpr Range lens_radius{0, 2000};
inline constexpr Range motion_length{0, 4000};
inline constexpr Range degrees{-3600, 3600};
inline constexpr Range cutoff{1e-4, 10};
inline constexpr Range order{1, 32};
inline constexpr Range frequency{-0.5, 0.5};
inline constexpr Range balance{0, 1e6};
inline constexpr Range iterations{0, 10'000};
inline constexpr Range strength{0, 10};
inline constexpr Range table_value{-1e9, 1e9};
inline constexpr Range operations{0, 256};
}  // namespace limits

/// Throws an Error of kind invalid_input whose message starts with the first wrong operation, as
/// its flag is spelled without the dashes ("gaussian", "lens-blur", "order"), and gives its range.
void validate(const FilterSettings& settings);

}  // namespace spindrift
