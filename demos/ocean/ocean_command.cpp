#include "demos/ocean/ocean_command.hpp"

#include <fmt/core.h>

#include "demos/ocean/ocean_view.hpp"
#include "demos/view/view_loop.hpp"

namespace spindrift::demo {
namespace {

struct OceanOptions {
  ViewOptions view;
  OceanViewOptions ocean;
};

Camera camera_from(const FlagValue& value) {
  const std::vector<FlagValue> parts = value.split(',');
  if (parts.size() != 5) {
    throw value.refusal(
        fmt::format("X,Y,Z,YAW,PITCH, as in 0,10,0,90,-15, with Y from {} and PITCH from {}",
                    describe(Camera::height_range, "m"), describe(Camera::pitch_range, "degrees")));
  }
  return {{parts[0].number(Camera::distance_range, "m"), parts[1].number(Camera::height_range, "m"),
           parts[2].number(Camera::distance_range, "m")},
          parts[3].number(limits::direction, "degrees"),
          parts[4].number(Camera::pitch_range, "degrees")};
}

void show_ocean(const OceanOptions& options) {
  run_view(options.view,
           [&](const EngineOptions& engine) { return make_ocean_view(engine, options.ocean); });
}

}  // namespace

void add_ocean_command(CommandLine& command_line) {
  const auto options = std::make_shared<OceanOptions>();
  Flags flags = command_line.add(
      {"ocean", "Show the sea, with live controls and timings",
       "The overlay lists the keys. On the CPU the default resolution is lower.\n\n"
       "Examples:\n  spindrift ocean --wind 14 --camera 0,20,0,-150,-15\n"
       "  spindrift ocean --preset classic --headless --screenshot classic.png"},
      [options] { show_ocean(*options); });

  add_sea_flags(flags, options->ocean.sea);
  flags.heading("View");
  flags.value("--camera", "X,Y,Z,YAW,PITCH",
              "Metres and degrees: yaw 0 looks along +x, 90 along +z; pitch is upwards",
              [options](const FlagValue& value) { options->ocean.camera = camera_from(value); });
  flags.value("--quality", "low|high", "Of the drawing (default: low on software OpenGL)",
              [options](const FlagValue& value) {
                options->ocean.quality =
                    value.index_in({"low", "high"}) == 0 ? low_quality : high_quality;
              });
  add_view_flags(flags, options->view, {"sea", "spectrum", "fields"});
}

}  // namespace spindrift::demo
