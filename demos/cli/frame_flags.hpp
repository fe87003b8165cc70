#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// Frames `first` to `last`, both included.
struct FrameRange {
  int first = 0;
  int last = 0;
  double fps = 24;
  double time = 0;  ///< Of frame 0.

  [[nodiscard]] int count() const { return last - first + 1; }
  [[nodiscard]] double time_of(int frame) const { return time + (frame / fps); }
};

/// --frames, --fps and --time, of the commands that have no window.
void add_frame_flags(Flags& flags, FrameRange& frames);

}  // namespace spindrift::demo
