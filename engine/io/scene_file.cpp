#include "spindrift/io/scene_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <ranges>
#include <set>

#include "engine/io/file_error.hpp"
#include "engine/io/text_file.hpp"
#include "spindrift/io/npy.hpp"
#include "spindrift/io/spectrum_table.hpp"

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
    throw refusal(fmt::format("fills one tile, but the sea has {}", cascade_count(settings)),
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

/// At most one file may give the waves. Returns its key, or nothing.
std::string_view source_file_key(std::span<const SceneEntry> entries, const SeaScene& scene) {
  std::string_view source;
  for (const auto& [key, file] : {std::pair<std::string_view, fs::path>("buoy", scene.buoy_file),
                                  {"wave-spectrum", scene.spectrum_file},
                                  {"amplitudes", scene.amplitudes_file}}) {
    if (!file.empty() && !source.empty()) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("{} \"{}\" and a {} both give the waves.", given_as(entries, key),
                              file.string(), source),
                  "Leave one of them out.");
    }
    source = file.empty() ? source : key;
  }
  return source;
}

/// The keys that have no effect where `source` gives the waves.
std::set<std::string_view> keys_replaced_by(std::string_view source, const SeaSettings& settings) {
  std::set<std::string_view> keys{"wind", "fetch-km", "phillips-constant"};
  if (source != "hs" || settings.spectrum == Spectrum::pierson_moskowitz) {
    keys.insert("gamma");
  }
  if (source != "hs") {
    keys.insert({"swell-height", "swell-period", "swell-direction"});
  }
  if (source == "buoy" || source == "wave-spectrum") {
    keys.insert({"spectrum", "hs", "tp"});
  }
  if (source == "wave-spectrum") {
    keys.insert({"direction", "spreading"});
  }
  return keys;
}

/// A saved scene has every key, so in a file only a value other than the preset's is worth a line.
void check_replaced_keys(std::span<const SceneEntry> entries, std::size_t in_file,
                         std::string_view source, LoadedScene& scene) {
  const std::set<std::string_view> replaced = keys_replaced_by(source, scene.settings);
  const SeaScene usual = preset_scene(scene.preset);
  for (std::size_t n = 0; n < entries.size(); ++n) {
    const SceneKey& key = *entries[n].key;
    if (!replaced.contains(key.name) || (n < in_file && entries[n].value == key.get(usual))) {
      continue;
    }
    std::string line = fmt::format("{}{} has no effect, since {} gives the waves.",
                                   entries[n].origin, key.name, source);
    if (n >= in_file && (source == "buoy" || source == "wave-spectrum")) {
      throw Error(ErrorKind::invalid_input, line, "Leave one of them out.");
    }
    scene.ignored.push_back(std::move(line));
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
  const std::string_view source = source_file_key(entries, scene);
  const std::string_view by_height =
      scene.settings.spectrum == Spectrum::regular ? "spectrum regular" : "hs";
  if (source == "amplitudes") {
    load_amplitudes(entries, scene);
  } else if (!source.empty() || scene.settings.hs) {
    check_replaced_keys(entries, entries.size() - overrides.size(),
                        source.empty() ? by_height : source, scene);
  }
  if (!scene.spectrum_file.empty()) {
    scene.settings.directional =
        std::make_shared<const DirectionalSpectrum>(read_spectrum_table(scene.spectrum_file));
  }
  if (!scene.buoy_file.empty()) {
    const Buoy& buoy = scene.buoy.emplace(scene.buoy_file);
    scene.choose_record(scene.record ? buoy.find(*scene.record) : buoy.times().size() - 1);
  } else if (scene.record) {
    throw Error(ErrorKind::invalid_input, given_as(entries, "record") + " needs a buoy.",
                "Name its density file, as in --buoy 41010.data_spec.");
  }
  validate(scene.settings);
  return scene;
}

void save_scene(const fs::path& file, const SeaScene& scene) {
  const auto source = [&](bool used, const fs::path& path) {
    if (used && path.empty()) {
      throw file_error(file, "cannot be saved: the sea's spectrum or amplitudes come from no file",
                       "Set the scene's buoy_file, spectrum_file or amplitudes_file.");
    }
    return used ? as_seen_from(file, path) : fs::path();
  };
  SeaScene saved = scene;
  saved.buoy_file = source(scene.settings.measured != nullptr, scene.buoy_file);
  saved.spectrum_file = source(scene.settings.directional != nullptr, scene.spectrum_file);
  saved.amplitudes_file = source(scene.settings.amplitudes != nullptr, scene.amplitudes_file);

  const std::string text = scene_text(saved);
  const SeaScene read_back = make_scene(parse_scene(text, file.filename()));
  if (read_back.buoy_file != saved.buoy_file || read_back.spectrum_file != saved.spectrum_file ||
      read_back.amplitudes_file != saved.amplitudes_file) {
    throw file_error(file, "cannot be saved: a path in it is not UTF-8", "Rename that file.");
  }
  write_text(file, text);
}

}  // namespace spindrift::io
