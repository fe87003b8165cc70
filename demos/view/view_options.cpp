#include "demos/view/view_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "demos/cli/device_flags.hpp"
#include "spindrift/pixel_format.hpp"

namespace spindrift::demo {
namespace {

constexpr Range picture_side{1, limits::picture_side};
constexpr Range frame_counts{1, 1e9};

glm::ivec2 picture_size(const FlagValue& value) {
  const std::vector<FlagValue> sides = value.split('x');
  if (sides.size() != 2) {
    throw value.refusal("WxH, as in 1280x720, each from " + describe(picture_side, "pixels"));
  }
  return {sides[0].integer(picture_side, "pixels"), sides[1].integer(picture_side, "pixels")};
}

}  // namespace

void add_view_flags(Flags& flags, ViewOptions& options, std::vector<std::string_view> panels) {
  flags.heading("View");
  flags.toggle("--headless",
               fmt::format("Draw with no display ({} frames by default) and print the timings",
                           default_headless_frames),
               options.headless);
  flags.value("--size", "WxH", "In pixels (default 1280x720)",
              [&options](const FlagValue& value) { options.size = picture_size(value); });
  flags.value("--frames", "N", "Stop after N frames, which are 1/60 s apart",
              [&options](const FlagValue& value) { options.frames = value.integer(frame_counts); });
  flags.value(
      "--time", "SECONDS", "The time of the first frame (default 0)",
      [&options](const FlagValue& value) { options.time = value.number(limits::time, "s"); });
  flags.path("--screenshot", "FILE", "Save the last frame: .png, .jpg, .tif, or .npy (uint8 RGBA)",
             options.screenshot);
  flags.path("--stats", "FILE.json", "Save the back end, the timings and the errors at the end",
             options.stats);
  flags.toggle("--no-overlay", "Start with the overlay hidden", options.no_overlay);
  flags.value(
      "--overlay-scale", "FACTOR",
      "The overlay's size, " + describe(overlay_scales) + " (default: the monitor's scale)",
      [&options](const FlagValue& value) { options.overlay_scale = value.number(overlay_scales); });
  panels.insert(panels.end(), {"device", "keys"});
  flags.value("--panel", "NAME", fmt::format("The overlay's tab: {}", fmt::join(panels, ", ")),
              [&options, panels](const FlagValue& value) {
                options.panel = panels[value.index_in(panels)];
              });
  flags.value(
      "--break-it", "N,N,...", "Press these buttons of the Break it panel, from 1 to 5",
      [&options](const FlagValue& value) {
        for (const FlagValue& number : value.split(',')) {
          options.pitfalls.push_back(all_pitfalls.at(number.integer({1, all_pitfalls.size()}) - 1));
        }
      });
  add_device_flags(flags, options.device);
}

}  // namespace spindrift::demo
