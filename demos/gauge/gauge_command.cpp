#include "demos/gauge/gauge_command.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "demos/cli/console.hpp"
#include "demos/cli/device_flags.hpp"
#include "demos/cli/frame_flags.hpp"
#include "demos/sea/sea_flags.hpp"
#include "spindrift/gauge.hpp"

namespace spindrift::demo {
namespace {

constexpr std::string_view header =
    "time,x,z,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z\n";

struct GaugeOptions {
  std::vector<Place> places;
  FrameRange frames;
  SeaChoice sea;
  DeviceOptions device;
};

Place place_from(const FlagValue& value) {
  const std::vector<FlagValue> parts = value.split(',');
  if (parts.size() != 2) {
    throw value.refusal("X,Z in metres, as in 10,-25.5");
  }
  return {parts[0].number(limits::place, "m"), parts[1].number(limits::place, "m")};
}

void print_rows(std::span<const Place> places, const Reading& reading) {
  const std::span<const Water> water = reading.water();
  for (std::size_t i = 0; i < places.size(); ++i) {
    print(fmt::format("{},{},{},{},{},{}\n", reading.seconds(), places[i].x, places[i].z,
                      water[i].height, fmt::join(water[i].normal, ","),
                      fmt::join(water[i].velocity, ",")));
  }
}

void run_gauge(const GaugeOptions& options) {
  if (options.places.empty()) {
    throw Error(ErrorKind::invalid_input, "--at is missing.",
                "Name a place in metres, as in --at 10,-25.5.");
  }
  const Device device(options.device);
  report_fallback(options.device.backend, device.info().reason);
  Gauge gauge(device, options.sea.settings);
  const FrameRange& frames = options.frames;

  Progress progress("frames", frames.count());
  Reading reading = gauge.ask(options.places, frames.time_of(frames.first));
  print(header);
  for (int frame = frames.first + 1; frame <= frames.last; ++frame) {
    // A GPU works on this frame while the one before it is printed.
    print_rows(options.places,
               std::exchange(reading, gauge.ask(options.places, frames.time_of(frame))));
    progress.advance();
  }
  print_rows(options.places, reading);
}

}  // namespace

void add_gauge_command(CommandLine& command_line) {
  const auto options = std::make_shared<GaugeOptions>();
  Flags flags = command_line.add(
      {"gauge", "Print the water's height, normal and velocity at fixed places, as CSV",
       "A row for each frame and place: time (s), x, z and height (m), the unit normal, and the\n"
       "velocity (m/s) of the water at the surface. y is up.\n\n"
       "Example:\n  spindrift gauge --at 0,0 --at 30,-12.5 --frames 0:1199 --fps 2 > waves.csv"},
      [options] { run_gauge(*options); });

  flags.heading("Output");
  flags.each("--at", "X,Z", "A place in metres; give it once for each (required)",
             [options](const FlagValue& value) { options->places.push_back(place_from(value)); });
  add_frame_flags(flags, options->frames);
  add_sea_flags(flags, options->sea);
  add_device_flags(flags, options->device);
}

}  // namespace spindrift::demo
