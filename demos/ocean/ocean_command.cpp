#include "demos/ocean/ocean_command.hpp"

#include "demos/ocean/ocean_view.hpp"
#include "demos/view/view_loop.hpp"

namespace spindrift::demo {
namespace {

struct OceanOptions {
  ViewOptions view;
  OceanViewOptions ocean;
};

void add_open_sea_flags(Flags& flags, OpenSeaOptions& options) {
  flags.heading("Open sea");
  flags.value("--quality", "low|medium|high", "Of the drawing (default: what suits the machine)",
              [&options](const FlagValue& value) {
                options.quality =
                    value.choice({RenderQuality::low, RenderQuality::medium, RenderQuality::high});
              });
  flags.toggle("--no-bodies", "Start with the boat and the buoys hidden", options.no_bodies);
  flags.value(
      "--throttle", "SHARE",
      "Start the boat under way, with its wake; " + describe(boat::throttles) + " of its top speed",
      [&options](const FlagValue& value) { options.throttle = value.number(boat::throttles); });
  flags.toggle("--orbit", "Start with the camera following the boat", options.orbit);
}

void show_ocean(const ViewOptions& view, OceanViewOptions ocean) {
  ocean.open_sea.scripted = view.headless || view.frames;
  ocean.always_measure = !view.stats.empty();
  run_view(view, [&](const EngineOptions& engine) { return make_ocean_view(engine, ocean); });
}

}  // namespace

void add_ocean_command(CommandLine& command_line) {
  const auto options = std::make_shared<OceanOptions>();
  Flags flags = command_line.add(
      {"ocean", "Show the sea, with live controls and timings",
       "The overlay lists the keys. On the CPU the default resolution is lower.\n\n"
       "Examples:\n  spindrift ocean --wind 14 --camera 0,20,0,-150,-15\n"
       "  spindrift ocean --preset calm --throttle 1 --orbit\n"
       "  spindrift ocean --preset classic --headless --screenshot classic.png"},
      [options] { show_ocean(options->view, options->ocean); });

  add_sea_flags(flags, options->ocean.sea);
  add_look_flags(flags, options->ocean.sea);
  add_open_sea_flags(flags, options->ocean.open_sea);
  add_view_flags(flags, options->view, {"sea", "look", "scene", "spectrum", "fields"});
}

}  // namespace spindrift::demo
