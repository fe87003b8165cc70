#include "spindrift/io/scene_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <ranges>

#include "engine/io/file_error.hpp"
#include "engine/io/text_file.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::io {
namespace {

namespace fs = std::filesystem;

/// A key's name as it was last given, like "--wind". Empty if it was not.
std::string given_as(std::span<const SceneEntry> entries, std::string_view name) {
  for (const SceneEntry& entry : std::views::reverse(entries)) {
    if (entry.key->name == name) {
      return entry.origin + std::string(name);
    }
  }
  return {};
}

void load_amplitudes(std::span<const SceneEntry> entries, LoadedScene& scene) {
  constexpr auto smallest = static_cast<std::size_t>(limits::resolution.low);
  constexpr auto largest = static_cast<std::size_t>(limits::resolution.high);
  const auto refusal = [&](const std::string& problem, const std::string& fix) {
    return Error(ErrorKind::invalid_input,
                 fmt::format("{} \"{}\" {}.", given_as(entries, "amplitudes"),
                             scene.amplitudes_file.string(), problem),
                 fix);
  };
  SeaSettings& settings = scene.settings;
  if (!scene.buoy_file.empty()) {
    throw refusal("and a buoy both give the waves", "Leave one of them out.");
  }

  NpyReader reader(scene.amplitudes_file, largest * largest);
  const Shape& shape = reader.header().shape;
  if (shape.size() != 2 || shape[0] != shape[1] || !std::has_single_bit(shape[0]) ||
      shape[0] < smallest) {
    throw refusal(fmt::format("has the shape ({})", fmt::join(shape, ", ")),
                  fmt::format("Give an N x N array, where N is a power of two from {} to {}.",
                              smallest, largest));
  }
  const int resolution = static_cast<int>(shape[0]);
  if (scene.resolution_given && settings.resolution != resolution) {
    throw refusal(fmt::format("is {0} x {0}, but {1} is {2}", resolution,
                              given_as(entries, "resolution"), settings.resolution),
                  "Leave the resolution out: the file sets it.");
  }
  if (settings.tiles.size() != 1) {
    throw refusal(fmt::format("fills one tile, but the sea has {}", settings.tiles.size()),
                  "Give the tile's length in metres, as in --tiles 100 or tiles = [100].");
  }
  settings.resolution = resolution;
  settings.amplitudes =
      std::make_shared<const std::vector<std::complex<float>>>(reader.read<std::complex<float>>());
  scene.resolution_given = true;
  try {
    validate(settings);
  } catch (const Error& error) {
    throw refusal("is refused: " + error.cause().substr(0, error.cause().size() - 1), error.fix());
  }
}

/// Links among the folders are followed, as ".." will follow them. A file that is a link keeps its
/// name, by which a buoy's other files are found.
fs::path as_seen_from(const fs::path& scene_file, const fs::path& file) {
  std::error_code error;
  const fs::path folder =
      fs::relative(absolute(file).parent_path(), absolute(scene_file).parent_path(), error);
  return folder.empty() ? absolute(file) : (folder / file.filename()).lexically_normal();
}

}  // namespace

void LoadedScene::choose_record(std::size_t index) {
  if (!buoy) {
    throw Error(ErrorKind::invalid_input, "The scene has no buoy.", "Load one that names a buoy.");
  }
  settings.measured = buoy->bands(index);
  record = buoy->times()[index];
}

LoadedScene load_scene(const fs::path& file, std::span<const SceneEntry> overrides) {
  std::vector<SceneEntry> entries;
  if (!file.empty()) {
    const std::string text = read_text_file(file, largest_scene_file);
    if (text.empty()) {
      throw file_error(file, "is empty", "Give it keys, as in wind = 12, or leave it out.");
    }
    entries = parse_scene(text, file);
  }
  entries.insert(entries.end(), overrides.begin(), overrides.end());

  LoadedScene scene{make_scene(entries)};
  scene.resolution_given = !given_as(entries, "resolution").empty();
  if (!scene.amplitudes_file.empty()) {
    load_amplitudes(entries, scene);
  }
  if (!scene.buoy_file.empty()) {
    const Buoy& buoy = scene.buoy.emplace(scene.buoy_file);
    scene.choose_record(scene.record ? buoy.find(*scene.record) : buoy.times().size() - 1);
  } else if (scene.record) {
    throw Error(ErrorKind::invalid_input, given_as(entries, "record") + " needs a buoy.",
                "Name its density file, as in --buoy 41010.data_spec.");
  }
  return scene;
}

void save_scene(const fs::path& file, const SeaScene& scene) {
  const auto source = [&](bool used, const fs::path& path) {
    if (used && path.empty()) {
      throw file_error(file, "cannot be saved: the sea's bands or amplitudes come from no file",
                       "Set the scene's buoy_file or amplitudes_file.");
    }
    return used ? as_seen_from(file, path) : fs::path();
  };
  SeaScene saved = scene;
  saved.buoy_file = source(scene.settings.measured != nullptr, scene.buoy_file);
  saved.amplitudes_file = source(scene.settings.amplitudes != nullptr, scene.amplitudes_file);

  const std::string text = scene_text(saved);
  const SeaScene read_back = make_scene(parse_scene(text, file.filename()));
  if (read_back.buoy_file != saved.buoy_file ||
      read_back.amplitudes_file != saved.amplitudes_file) {
    throw file_error(file, "cannot be saved: a path in it is not UTF-8", "Rename that file.");
  }
  write_text(file, text);
}

}  // namespace spindrift::io
