#include "demos/filter/filter_command.hpp"

#include "demos/cli/device_flags.hpp"
#include "demos/filter/filter_flags.hpp"
#include "demos/filter/filter_image.hpp"
#include "demos/filter/samples.hpp"

namespace spindrift::demo {
namespace {

struct FilterCommand {
  std::filesystem::path input;
  std::filesystem::path output;
  FilterFlags filter;
  bool raw = false;
  DeviceOptions device;
};

void filter_file(const FilterCommand& command) {
  const FilterSettings settings = command.filter.settings();
  const io::Image source = open_picture(command.input, command.raw);
  io::Image result = io::image_for_writing(command.output, source, command.raw);
  const Device device(command.device);
  report_fallback(command.device.backend, device.info().reason);
  report_replaced(command.input.string(), filter_image(device, source, result, settings));
  io::write_image(command.output, result);
}

}  // namespace

void add_filter_command(CommandLine& command_line) {
  const auto command = std::make_shared<FilterCommand>();
  Flags flags = command_line.add(
      {"filter", "Filter a picture",
       "Each operation may be given many times; with none, IN is copied. Pictures are filtered in\n"
       "linear light with premultiplied alpha, and arrays as plain numbers.\n\n"
       "Examples:\n  spindrift filter photo.jpg sharp.png --sharpen 1.5,0.8\n"
       "  spindrift filter sample:night glare.png --bloom 0.3 --lens-blur 7"},
      [command] { filter_file(*command); });

  flags.operand("IN", "A PNG, JPEG, TIFF, OpenEXR, Radiance or .npy file, or sample:NAME",
                command->input);
  flags.operand("OUT", "The file to write, which may be IN", command->output);
  command->filter.add_to(flags);
  flags.toggle("--raw", "Plain numbers: no sRGB curve and no alpha; integers stand for 0 to 1",
               command->raw);
  add_device_flags(flags, command->device);
}

}  // namespace spindrift::demo
