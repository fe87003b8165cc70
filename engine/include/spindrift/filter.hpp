#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>

#include "spindrift/engine.hpp"
#include "spindrift/filter_settings.hpp"
#include "spindrift/memory.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/pixel_format.hpp"

namespace spindrift {

/// Where a filter reads or stores: the host's texture, its buffer, or with neither, the memory that
/// each run is given. The host keeps its objects, and deletes them after the filter.
struct FilterEnd {
  /// For a texture, the number and the channels are taken from the texture itself.
  PixelFormat format{};
  unsigned gl_texture = 0;  ///< A GL_TEXTURE_2D of the filter's size; level 0 is used.
  unsigned gl_buffer = 0;   ///< The pixels are at its start.
};

struct FilterOptions {
  int width = 0;
  int height = 0;
  FilterEnd input{};
  /// As many colours as the input, and alpha if the input has it. It may be the input itself.
  FilterEnd output{};
  /// Also shows the input's spectrum, centred, in one channel of the same size: the logarithm of
  /// 1 + the magnitude for the mean of the colours, scaled so that a white picture's DC is 1.
  std::optional<FilterEnd> spectrum{};
  /// For sliders: keeps room for operations that spread a pixel this far, and the means to work out
  /// gains, so that change() is quick for them. A Gaussian spreads 5 sigma, a lens blur its radius.
  int reserved_reach = 0;
  /// `mapped` falls back to `copied` where the machine cannot share.
  Sharing sharing = Sharing::mapped;
  /// Off keeps its passes out of the device's timings, where "columns" is also an ocean's stage.
  bool timed = true;
};

/// The memory of an end for one run: a DeviceView, or any contiguous range in host memory. An end
/// in OpenGL takes `{}`.
template <class Byte>
class PixelMemory {
 public:
  PixelMemory() = default;

  template <class T>
    requires(std::is_const_v<Byte> || !std::is_const_v<T>)
  PixelMemory(DeviceView<T> view) : bytes_(detail::bytes_of(view)) {}

  template <std::ranges::contiguous_range Host>
    requires(std::is_const_v<Byte> ||
             std::ranges::output_range<Host, std::ranges::range_value_t<Host>>)
  PixelMemory(Host&& host)  // NOLINT(bugprone-forwarding-reference-overload): this is no range.
      : bytes_(detail::bytes_of(std::span(host))) {}

  [[nodiscard]] detail::Bytes bytes() const { return bytes_; }

 private:
  detail::Bytes bytes_{};
};

/// Filters pictures of one size, in three fused passes for each run of linear operations.
///
/// With an end in OpenGL, make and run it on a thread where the engine's GL context is current.
/// All else may be done on any thread.
class Filter {
 public:
  /// For ends in memory.
  Filter(const Device& device, const FilterOptions& options, const FilterSettings& settings = {});
  Filter(const Engine& engine, const FilterOptions& options, const FilterSettings& settings = {});
  Filter(Filter&&) noexcept;
  Filter& operator=(Filter&&) noexcept;
  ~Filter();

  /// Plans and compiles nothing, and allocates only when a GPU is first given host memory. It waits
  /// for a GPU only to copy.
  void run(PixelMemory<const std::byte> input = {}, PixelMemory<std::byte> output = {},
           PixelMemory<std::byte> spectrum = {});

  [[nodiscard]] FilterSettings settings() const;
  /// Whether change() would only work out gains, which is quick enough for a frame. Otherwise it
  /// plans and compiles, and belongs on a worker thread; run() goes on meanwhile.
  [[nodiscard]] bool is_ready_for(const FilterSettings& settings) const;
  /// If it throws, the filter stays as it was.
  void change(const FilterSettings& settings);

  /// How many pixels of the last run's input held a NaN or an infinity, which were read as 0.
  /// It waits for the GPU.
  [[nodiscard]] std::uint32_t replaced_pixels() const;

  [[nodiscard]] Sharing sharing() const;
  /// One line: why this is not CUDA with mapped sharing. Empty if it is.
  [[nodiscard]] std::string reason() const;

 private:
  class Parts;
  detail::Pimpl<std::unique_ptr<Parts>, "Filter"> parts_;
};

}  // namespace spindrift
