#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "fft/executor.hpp"
#include "fft/kernels/plain.hpp"

namespace spindrift::fft::cuda {

struct GpuLimits;

/// Bluestein's convolution of `points` as `padded` ones, which lie in so many rows.
struct Chirp {
  int points;
  int padded;
  int rows;

  auto operator<=>(const Chirp&) const = default;
};

enum class Array { input, output, work };

/// One pass of a plain transform.
struct Leg {
  std::string hooks;  ///< The qualified name of a struct in `header`.
  PassShape shape;
  PlainArguments arguments;  ///< All but the addresses.
  int batches;
  Array from;
  Array to;
  std::optional<Chirp> chirp{};
  /// If set, it runs only when the output does, or does not, start at a whole pair of elements.
  std::optional<bool> when_paired{};

  static constexpr std::string_view header = "fft/kernels/split_line.hpp";
};

struct Route {
  std::vector<Leg> legs;
  int work_elements = 0;
  /// Unless 0, the legs after the first take so many of the output's columns at a time, and go
  /// round again for the next.
  int strip = 0;
};

/// Our own passes for a complex transform in float. Empty for the rest, and for sizes that do not
/// suit them.
std::optional<Route> find_route(const Problem& problem, const GpuLimits& limits,
                                std::size_t cache_bytes);

}  // namespace spindrift::fft::cuda
