#include "demos/filter/filter_command.hpp"

#include "demos/filter/filter_flags.hpp"
#include "demos/filter/filter_image.hpp"
#include "demos/filter/filter_view.hpp"
#include "demos/filter/samples.hpp"
#include "demos/view/view_loop.hpp"

namespace spindrift::demo {
namespace {

struct FilterCommand {
  std::filesystem::path input = samples().front().name;
  std::filesystem::path output;
  FilterFlags filter;
  bool raw = false;
  ViewOptions view;
};

void filter_file(const FilterCommand& command) {
  const ViewOptions& view = command.view;
  if (view.headless || view.size || view.frames || !view.screenshot.empty() ||
      !view.stats.empty()) {
    throw Error(ErrorKind::invalid_input,
                "--headless, --size, --frames, --screenshot and --stats are for the view, and with "
                "OUT there is none.",
                "Leave out either them or OUT.");
  }
  const FilterSettings settings = command.filter.settings();
  const io::Image source = open_picture(command.input, command.raw);
  io::Image result = io::image_for_writing(command.output, source, command.raw);
  const Device device(view.device);
  report_fallback(view.device.backend, device.info().reason);
  report_replaced(command.input.string(), filter_image(device, source, result, settings));
  io::write_image(command.output, result);
}

void show_filter(const FilterCommand& command) {
  const FilterSettings settings = command.filter.settings();
  const Source source = open_source(command.input, command.raw);
  run_view(command.view, [&](const EngineOptions& engine) {
    return make_filter_view(engine, source, settings, command.raw);
  });
}

}  // namespace

void add_filter_command(CommandLine& command_line) {
  const auto command = std::make_shared<FilterCommand>();
  Flags flags = command_line.add(
      {"filter", "Filter a picture into a file, or in a live view",
       "Each operation may be given many times; with none, IN is copied. Pictures are filtered in\n"
       "linear light with premultiplied alpha, and arrays as plain numbers. The samples are\n"
       "night, chart, stripes, zone-plate and, in the view, ocean.\n\n"
       "Examples:\n  spindrift filter photo.jpg sharp.png --sharpen 1.5,0.8\n"
       "  spindrift filter sample:ocean --bloom 0.3 --lens-blur 7"},
      [command] { command->output.empty() ? show_filter(*command) : filter_file(*command); });

  flags.path("IN", "FILE", "A PNG, JPEG, TIFF, OpenEXR, Radiance or .npy file, or sample:NAME",
             command->input);
  flags.path("OUT", "FILE", "The file to write, which may be IN; without it the view opens",
             command->output);
  command->filter.add_to(flags);
  flags.toggle("--raw", "Plain numbers: no sRGB curve and no alpha; integers stand for 0 to 1",
               command->raw);
  add_view_flags(flags, command->view, {"filter"});
}

}  // namespace spindrift::demo
