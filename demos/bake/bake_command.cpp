#include "demos/bake/bake_command.hpp"

#include <fmt/core.h>

#include <memory>

#include "demos/bake/frame_writer.hpp"
#include "demos/cli/console.hpp"
#include "demos/cli/device_flags.hpp"
#include "demos/cli/json_file.hpp"
#include "demos/sea/sea_flags.hpp"
#include "demos/sea/sea_json.hpp"
#include "spindrift/sea.hpp"

namespace spindrift::demo {
namespace {

constexpr Range frame_numbers{0, 1e9};
constexpr Range frame_rates{0.001, 100'000};

struct BakeOptions {
  std::filesystem::path folder;
  int first_frame = 0;
  int last_frame = 0;
  double fps = 24;
  double time = 0;
  SeaChoice sea;
  DeviceOptions device;

  [[nodiscard]] double time_of(int frame) const { return time + (frame / fps); }
};

void take_frames(const FlagValue& value, BakeOptions& options) {
  const std::vector<FlagValue> ends = value.split(':');
  options.first_frame = ends.front().integer(frame_numbers);
  options.last_frame = ends.back().integer(frame_numbers);
  if (ends.size() != 2 || options.first_frame > options.last_frame) {
    throw value.refusal(
        fmt::format("A:B, as in 0:47, with A at most B and both from {}", describe(frame_numbers)));
  }
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("--out \"{}\" cannot be made: {}.", folder.string(), error.message()),
                "Name a folder that you may write to.");
  }
}

/// The frame range is left out, so that every job of a split sequence writes the same file.
nlohmann::json summary(const BakeOptions& options, const Sea& sea, const Device& device) {
  nlohmann::json json = sea_json(options.sea);
  json["fps"] = options.fps;
  json["time"] = options.time;
  json["format"] = "npy";
  json["channels"] = baked_channels;
  json["backend"] = to_string(device.info().backend);
  json["hs_spectrum"] = spectrum_height(options.sea.settings);
  json["hs_resolved"] = sea.resolved_height();
  return json;
}

void bake(const BakeOptions& options) {
  if (options.folder.empty()) {
    throw Error(ErrorKind::invalid_input, "--out is missing.",
                "Name a folder for the files, as in --out waves.");
  }
  require_in_range("the last frame's time (--time, --frames, --fps)",
                   options.time_of(options.last_frame), limits::time, "s");
  const Device device(options.device);
  make_folder(options.folder);
  io::require_writable(options.folder / "bake.json");
  report_fallback(options.device.backend, device.info().reason);

  Sea sea(device, options.sea.settings);
  FrameWriter writer(options.sea.settings, sea.field_count());
  Progress progress("frames", options.last_frame - options.first_frame + 1);
  for (int frame = options.first_frame; frame <= options.last_frame; ++frame) {
    sea.read(options.time_of(frame), writer.free_fields());
    writer.start_writing(options.folder / fmt::format("fields_{:04}.npy", frame));
    progress.advance();
  }
  writer.finish();
  write_json(options.folder / "bake.json", summary(options, sea, device));
}

}  // namespace

void add_bake_command(CommandLine& command_line) {
  const auto options = std::make_shared<BakeOptions>();
  Flags flags = command_line.add(
      {"bake", "Write the sea's fields to files, with no window",
       "Each frame is fields_NNNN.npy: float32 of shape (cascades, N, N, 9), whose channels are\n"
       "Dx, height, Dz (m), slope x, slope z, Dxx, Dzz, Dxz, and foam, which is 0.\n"
       "bake.json holds the settings and the significant wave height.\n\n"
       "Example:\n  spindrift bake --out waves --frames 0:47 --wind 12 --resolution 256"},
      [options] { bake(*options); });

  flags.heading("Output");
  flags.path("--out", "DIR", "The folder for the files, made if missing (required)",
             options->folder);
  flags.value("--frames", "A:B", "The first and the last frame (default 0:0)",
              [options](const FlagValue& value) { take_frames(value, *options); });
  flags.value("--fps", "F", "Frames a second (default 24); " + describe(frame_rates),
              [options](const FlagValue& value) { options->fps = value.number(frame_rates); });
  flags.value(
      "--time", "SECONDS", "Frame i is at SECONDS + i/F (default 0)",
      [options](const FlagValue& value) { options->time = value.number(limits::time, "s"); });
  flags.value("--format", "npy", "NumPy arrays (default)", [](const FlagValue& value) {
    if (value.text() != "npy") {
      throw value.refusal("npy");
    }
  });
  add_sea_flags(flags, options->sea);
  add_device_flags(flags, options->device);
}

}  // namespace spindrift::demo
