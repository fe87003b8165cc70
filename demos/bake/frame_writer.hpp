#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <future>
#include <span>
#include <vector>

#include "spindrift/io/npy.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// The last axis of a baked frame.
inline constexpr std::array baked_channels{"dx",  "height", "dz",  "slope_x", "slope_z",
                                           "dxx", "dzz",    "dxz", "foam"};

/// Writes frames on other threads, from a ring of buffers, while the next ones are simulated.
/// A write that failed throws from a later free_fields() or from finish().
class FrameWriter {
 public:
  FrameWriter(const SeaSettings& settings, std::size_t field_count);

  /// Room for Sea::read(). Waits while every buffer is being written.
  std::span<float> free_fields();
  /// Hands over the buffer that free_fields() gave last.
  void start_writing(const std::filesystem::path& path);
  void finish();

 private:
  struct Slot {
    std::vector<float> fields;
    std::future<void> written;  // After the buffer: its destructor waits for the thread.
  };

  io::Shape shape_;
  std::size_t field_count_;
  std::vector<Slot> ring_;
  std::size_t current_ = 0;
};

}  // namespace spindrift::demo
