#include "demos/bake/bake_command.hpp"

#include <memory>

#include "demos/bake/bake_folder.hpp"
#include "demos/bake/frame_writer.hpp"
#include "demos/bake/held_signals.hpp"
#include "demos/bake/summary.hpp"
#include "demos/cli/console.hpp"
#include "demos/cli/device_flags.hpp"
#include "demos/cli/frame_flags.hpp"
#include "demos/sea/sea_flags.hpp"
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
  bool replace = false;
  bool forget_missing = false;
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

void bake_frames(const BakeOptions& options, const BakeFolder& folder, Sea& sea) {
  FrameWriter writer(sea, [&](const Frame& frame) {
    folder.require_same_folder();
    options.format.write(options.folder, frame);
  });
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
  Sea sea(device, options.sea.settings);
  const HeldSignals held;  // Files that are half written would stay behind as hidden drafts.
  BakeFolder folder(
      options.folder,
      make_summary(options.sea, sea, options.frames, options.format.name, device.info().backend),
      options.frames, options.replace);
  report_fallback(options.device.backend, device.info().reason);
  if (!has_openexr && !options.format_given) {
    report("Baking .npy arrays, since this build has no OpenEXR (SPINDRIFT_IMAGE_FILES is off).");
  }

  bake_frames(options, folder, sea);
  if (!HeldSignals::one_came()) {
    folder.finish(options.forget_missing);
  }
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
       "bake.json holds the settings and the significant wave height. It is there only while\n"
       "the folder has every frame that a job began.\n"
       "Several jobs may bake ranges of one sequence into one folder; another is refused.\n\n"
       "Example:\n  spindrift bake --out waves --frames 0:47 --wind 12 --resolution 256"},
      [options] { bake(*options); });

  flags.heading("Output");
  flags.path("--out", "DIR", "The folder for the files, made if missing (required)",
             options->folder);
  add_frame_flags(flags, options->frames);
  flags.value("--format", "exr|npy", "OpenEXR maps (default) or NumPy arrays",
              [options](const FlagValue& value) { take_format(value, *options); });
  flags.toggle("--replace", "If the folder holds another bake, remove its files first",
               options->replace);
  flags.toggle("--forget-missing", "Write bake.json without the frames of jobs that stopped",
               options->forget_missing);
  add_sea_flags(flags, options->sea);
  add_device_flags(flags, options->device);
}

}  // namespace spindrift::demo
