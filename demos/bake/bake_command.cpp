#include "demos/bake/bake_command.hpp"

#include <fmt/core.h>

#include <memory>

#include "demos/bake/frame_writer.hpp"
#include "demos/bake/held_signals.hpp"
#include "demos/cli/console.hpp"
#include "demos/cli/device_flags.hpp"
#include "demos/cli/frame_flags.hpp"
#include "demos/cli/json_file.hpp"
#include "demos/sea/sea_flags.hpp"
#include "demos/sea/sea_json.hpp"
#include "spindrift/sea.hpp"

namespace spindrift::demo {
namespace {

#ifdef SPINDRIFT_IMAGE_FILES
constexpr bool has_openexr = true;
#else
constexpr bool has_openexr = false;
#endif

struct Format {
  std::string_view name;
  void (*write)(const std::filesystem::path& folder, const Frame& frame);
};
constexpr Format maps{"exr", write_maps};
constexpr Format arrays{"npy", write_array};

struct BakeOptions {
  std::filesystem::path folder;
  FrameRange frames;
  Format format = has_openexr ? maps : arrays;
  bool format_given = false;
  SeaChoice sea;
  DeviceOptions device;
};

void take_format(const FlagValue& value, BakeOptions& options) {
  const bool exr = value.index_in({maps.name, arrays.name}) == 0;
  if (exr && !has_openexr) {
    throw value.refusal("npy, or build with SPINDRIFT_IMAGE_FILES=ON: this build has no OpenEXR");
  }
  options.format = exr ? maps : arrays;
  options.format_given = true;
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
  json["fps"] = options.frames.fps;
  json["time"] = options.frames.time;
  json["format"] = options.format.name;
  json["channels"] = baked_channels;
  json["backend"] = to_string(device.info().backend);
  json["hs_spectrum"] = spectrum_height(options.sea.settings);
  json["hs_resolved"] = sea.resolved_height();
  return json;
}

void bake_frames(const BakeOptions& options, Sea& sea) {
  const HeldSignals held;  // Files that are half written would stay behind as hidden drafts.
  FrameWriter writer(sea, [&](const Frame& frame) { options.format.write(options.folder, frame); });
  Progress progress("frames", options.frames.count());
  for (int number = options.frames.first; number <= options.frames.last; ++number) {
    if (HeldSignals::one_came()) {
      break;
    }
    Frame& frame = writer.free_frame();
    frame.number = number;
    sea.read(options.frames.time_of(number), frame.fields, frame.foam);
    writer.start_writing();
    progress.advance();
  }
  writer.finish();
}

void bake(const BakeOptions& options) {
  if (options.folder.empty()) {
    throw Error(ErrorKind::invalid_input, "--out is missing.",
                "Name a folder for the files, as in --out waves.");
  }
  const Device device(options.device);
  make_folder(options.folder);
  io::require_writable(options.folder / "bake.json");
  report_fallback(options.device.backend, device.info().reason);
  if (!has_openexr && !options.format_given) {
    report("Baking .npy arrays, since this build has no OpenEXR (SPINDRIFT_IMAGE_FILES is off).");
  }

  Sea sea(device, options.sea.settings);
  bake_frames(options, sea);
  write_json(options.folder / "bake.json", summary(options, sea, device));
}

}  // namespace

void add_bake_command(CommandLine& command_line) {
  const auto options = std::make_shared<BakeOptions>();
  Flags flags = command_line.add(
      {"bake", "Write the sea as maps that tile, with no window",
       "exr gives displacement_cK_NNNN.exr (Dx, height, Dz in m), normal_cK_NNNN.exr and\n"
       "foam_cK_NNNN.exr for cascade K and frame NNNN.\n"
       "npy gives fields_NNNN.npy: float32 of shape (cascades, N, N, 9), whose channels are\n"
       "Dx, height, Dz (m), slope x, slope z, Dxx, Dzz, Dxz and foam.\n"
       "bake.json holds the settings and the significant wave height.\n"
       "Several jobs may bake ranges of one sequence into one folder.\n\n"
       "Example:\n  spindrift bake --out waves --frames 0:47 --wind 12 --resolution 256"},
      [options] { bake(*options); });

  flags.heading("Output");
  flags.path("--out", "DIR", "The folder for the files, made if missing (required)",
             options->folder);
  add_frame_flags(flags, options->frames);
  flags.value("--format", "exr|npy", "OpenEXR maps (default) or NumPy arrays",
              [options](const FlagValue& value) { take_format(value, *options); });
  add_sea_flags(flags, options->sea);
  add_device_flags(flags, options->device);
}

}  // namespace spindrift::demo
