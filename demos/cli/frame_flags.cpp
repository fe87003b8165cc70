#include "demos/cli/frame_flags.hpp"

#include <fmt/core.h>

namespace spindrift::demo {
namespace {

constexpr Range frame_numbers{0, 1e9};
constexpr Range frame_rates{0.001, 100'000};

void take_frames(const FlagValue& value, FrameRange& frames) {
  const std::vector<FlagValue> ends = value.split(':');
  frames.first = ends.front().integer(frame_numbers);
  frames.last = ends.back().integer(frame_numbers);
  if (ends.size() != 2 || frames.first > frames.last) {
    throw value.refusal(
        fmt::format("A:B, as in 0:47, with A at most B and both from {}", describe(frame_numbers)));
  }
}

}  // namespace

void add_frame_flags(Flags& flags, FrameRange& frames) {
  flags.value("--frames", "A:B", "The first and the last frame (default 0:0)",
              [&frames](const FlagValue& value) { take_frames(value, frames); });
  flags.value("--fps", "F", "Frames a second (default 24); " + describe(frame_rates),
              [&frames](const FlagValue& value) { frames.fps = value.number(frame_rates); });
  flags.value("--time", "SECONDS", "Frame i is at SECONDS + i/F (default 0)",
              [&frames](const FlagValue& value) { frames.time = value.number(limits::time, "s"); });
  flags.afterwards([&frames] {
    require_in_range("the last frame's time (--time, --frames, --fps)", frames.time_of(frames.last),
                     limits::time, "s");
  });
}

}  // namespace spindrift::demo
