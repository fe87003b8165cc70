#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "spindrift/engine.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/overlay/error_log.hpp"
#include "spindrift/timings.hpp"

// Each panel draws into the current Dear ImGui window and fills its width. They use only what
// ImGui 1.86 to 1.92 have in common.
namespace spindrift::overlay {

/// The durations of the latest frames.
class FrameHistory {
 public:
  void add(double seconds);
  /// Oldest first.
  [[nodiscard]] std::span<const float> milliseconds() const {
    return std::span(milliseconds_).last(count_);
  }

 private:
  std::array<float, 240> milliseconds_{};
  std::size_t count_ = 0;
};

/// How an engine's results reach OpenGL.
struct OutputStatus {
  std::optional<Sharing> sharing{};  ///< Unset while there is no output.
  std::string reason{};              ///< Why this is not the fastest path, if it is not.
  std::size_t gl_bytes = 0;
};

OutputStatus status_of(const Ocean& ocean);

void frame_graph(const FrameHistory& history);
/// Takes Timings::summary().
void stage_table(std::span<const StageTiming> stages);
/// The back end and how memory is shared, and why if that is not the fastest path.
void path_panel(const Engine& engine, const OutputStatus& output);
/// The same with the device's name and the memory in use.
void device_panel(const Engine& engine, const OutputStatus& output);
/// The CUDA context and the device's counters.
void context_panel(const Device& device);
/// Each error with its cause and fix, the latest first.
void error_panel(const ErrorLog& log);

}  // namespace spindrift::overlay
