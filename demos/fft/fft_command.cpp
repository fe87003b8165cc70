#include "demos/fft/fft_command.hpp"

#include <fmt/core.h>

#include <array>
#include <memory>

#include "demos/cli/console.hpp"
#include "demos/cli/device_flags.hpp"
#include "demos/fft/array_transform.hpp"
#include "demos/fft/picture_planes.hpp"
#include "demos/filter/samples.hpp"

namespace spindrift::demo {
namespace {

constexpr Range widths{1, limits::plan_length};

struct FftOptions {
  std::filesystem::path input;
  std::filesystem::path output;
  TransformChoice choice;
  bool raw = false;
  DeviceOptions device;
};

ReadArray npy_source(io::NpyReader& reader) {
  return [&reader](Numbers rows, std::size_t row_length) {
    std::visit([&](auto typed) { reader.read(typed, row_length); }, rows);
  };
}

/// Throws now if the file could not be written later.
WriteArray npy_sink(const std::filesystem::path& path) {
  // A name with no ending may be that of a pipe, such as /dev/stdout.
  if (path.has_extension() && path.extension() != ".npy") {
    throw Error(ErrorKind::invalid_input,
                fmt::format("\"{}\" is not the name of an .npy file or a picture.", path.string()),
                "Give OUT a name that ends in .npy, .png, .jpg, .tif, .exr or .hdr.");
  }
  io::require_writable(path);
  return [path](const io::Shape& shape, Numbers elements) {
    std::visit([&]<class T>(std::span<T> typed) { io::write_npy<T>(path, shape, typed); },
               elements);
  };
}

void transform(const FftOptions& options, TransformChoice choice, io::NumberType type,
               const io::Shape& shape, const ReadArray& read) {
  ArrayTransform transform(choice, type, shape);
  const bool to_picture = io::has_picture_extension(options.output);
  if (to_picture && !choice.inverse) {
    choice.real = false;  // The picture shows both halves.
    transform = ArrayTransform(choice, type, shape);
  }
  const WriteArray write =
      to_picture ? picture_sink(options.output, transform.output_shape(), choice, options.raw)
                 : npy_sink(options.output);
  const Device device(options.device);
  report_fallback(options.device.backend, device.info().reason);
  transform.run(device, read, write);
}

void transform_file(const FftOptions& options) {
  TransformChoice choice = options.choice;
  if (io::has_picture_extension(options.input) || find_sample(options.input) != nullptr) {
    const PicturePlanes planes(options.input, options.raw);
    choice.axes = choice.axes.value_or(2);
    transform(options, choice, io::number_type<float>, planes.shape(),
              [&planes](Numbers rows, std::size_t row_length) { planes.read(rows, row_length); });
  } else {
    io::NpyReader reader(options.input, limits::plan_elements);
    transform(options, choice, reader.header().type, reader.header().shape, npy_source(reader));
  }
}

}  // namespace

void add_fft_command(CommandLine& command_line) {
  const auto options = std::make_shared<FftOptions>();
  Flags flags = command_line.add(
      {"fft", "Transform an array or a picture, as NumPy's fftn does",
       "The axes before the transformed ones are a batch. float16, float32 and complex64 give\n"
       "single precision; all other types, integers too, give double. A picture is (H, W), or a\n"
       "batch (3, H, W) if it has colour. As OUT it gets the centred log magnitude; with "
       "--inverse,\n"
       "the real part.\n\n"
       "Examples:\n  spindrift fft field.npy spectrum.npy --real\n"
       "  spindrift fft spectrum.npy field.npy --real --inverse --width 639\n"
       "  spindrift fft photo.jpg spectrum.png"},
      [options] { transform_file(*options); });

  TransformChoice& choice = options->choice;
  flags.operand("IN", "An .npy file of any numeric type, or a picture", options->input);
  flags.operand("OUT", "The .npy file or picture to write", options->output);
  flags.heading("Transform");
  flags.toggle("--inverse", "ifftn", choice.inverse);
  flags.toggle("--real", "rfftn; with --inverse, irfftn", choice.real);
  flags.value("--width", "N", "Samples in irfftn's last axis (default 2(m-1) from m)",
              [&choice](const FlagValue& value) { choice.width = value.integer(widths); });
  flags.value("--axes", "K", "Transform the last K axes (default: all, at most 3)",
              [&choice](const FlagValue& value) { choice.axes = value.integer({1, 3}); });
  flags.value("--norm", "NAME", "backward (default), ortho or forward, as in NumPy",
              [&choice](const FlagValue& value) {
                constexpr std::array all{Scaling::backward, Scaling::ortho, Scaling::forward};
                choice.scaling = all.at(value.index_in({"backward", "ortho", "forward"}));
              });
  flags.toggle("--raw", "A picture's own numbers, from 0 to 1, in place of linear light",
               options->raw);
  add_device_flags(flags, options->device);
}

}  // namespace spindrift::demo
