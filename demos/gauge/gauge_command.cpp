#include "demos/gauge/gauge_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    "time,x,z,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z,"
    "acceleration_x,acceleration_y,acceleration_z,pressure\n";

/// What --at names: places on the surface and points in the water.
struct Probes {
  struct Row {
    Place place;
    bool within;
    std::size_t index;  ///< Among the places, or among the points.
  };

  std::vector<Place> places;
  std::vector<WaterPoint> points;
  std::vector<Row> rows;  ///< In the order of the flags.

  void add(const FlagValue& value) {
    const std::vector<FlagValue> parts = value.split(',');
    if (parts.size() != 2 && parts.size() != 3) {
      throw value.refusal("X,Z or X,Y,Z in metres, as in 10,-25.5");
    }
    const Place place{parts.front().number(limits::place, "m"),
                      parts.back().number(limits::place, "m")};
    if (parts.size() == 2) {
      rows.push_back({place, false, places.size()});
      places.push_back(place);
    } else {
      rows.push_back({place, true, points.size()});
      points.push_back({place.x, parts[1].number(limits::place, "m"), place.z});
    }
  }
};

struct GaugeOptions {
  Probes probes;
  FrameRange frames;
  SeaChoice sea;
  DeviceOptions device;
};

struct Readings {
  Reading on_surface;
  Reading within;
};

void print_rows(const Probes& probes, const Readings& readings) {
  const std::span<const Water> on_surface = readings.on_surface.water();
  const std::span<const Water> within = readings.within.water();
  for (const Probes::Row& row : probes.rows) {
    const Water& water = (row.within ? within : on_surface)[row.index];
    print(fmt::format("{},{},{},{},{},{},{},{}\n", readings.on_surface.seconds(), row.place.x,
                      row.place.z, water.height, fmt::join(water.normal, ","),
                      fmt::join(water.velocity, ","), fmt::join(water.acceleration, ","),
                      water.pressure));
  }
}

void run_gauge(const GaugeOptions& options) {
  const Probes& probes = options.probes;
  if (probes.rows.empty()) {
    throw Error(ErrorKind::invalid_input, "--at is missing.",
                "Name a place in metres, as in --at 10,-25.5.");
  }
  const Device device(options.device);
  report_fallback(options.device.backend, device.info().reason);
  Gauge gauge(device, options.sea.settings);
  const FrameRange& frames = options.frames;
  const auto ask = [&](int frame) {
    return Readings{gauge.ask(probes.places, frames.time_of(frame)),
                    gauge.ask_within(probes.points, frames.time_of(frame))};
  };

  Progress progress("frames", frames.count());
  Readings readings = ask(frames.first);
  print(header);
  for (int frame = frames.first + 1; frame <= frames.last; ++frame) {
    // A GPU works on this frame while the one before it is printed.
    print_rows(probes, std::exchange(readings, ask(frame)));
    progress.advance();
  }
  print_rows(probes, readings);
}

}  // namespace

void add_gauge_command(CommandLine& command_line) {
  const auto options = std::make_shared<GaugeOptions>();
  Flags flags = command_line.add(
      {"gauge", "Print the water's height, motion and pressure at fixed places, as CSV",
       "A row for each frame and --at, in their order: time (s), x, z, the surface's height (m) "
       "and\n"
       "unit normal, and the water's velocity (m/s), acceleration (m/s^2) and pressure (Pa, less "
       "the\n"
       "hydrostatic). Those three are at the surface, or at Y if it is given. y is up.\n\n"
       "Example:\n  spindrift gauge --at 0,0 --at 30,-5,12.5 --frames 0:1199 --fps 2 > waves.csv"},
      [options] { run_gauge(*options); });

  flags.heading("Output");
  flags.each(
      "--at", "X,[Y,]Z",
      "A place on the surface or a point in the water, in metres; give it once for each (required)",
      [options](const FlagValue& value) { options->probes.add(value); });
  add_frame_flags(flags, options->frames);
  add_sea_flags(flags, options->sea);
  add_device_flags(flags, options->device);
}

}  // namespace spindrift::demo
