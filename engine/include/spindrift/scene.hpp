#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "spindrift/look.hpp"
#include "spindrift/sea_settings.hpp"
#include "spindrift/utc_minute.hpp"

// Scenes as values and as TOML text. Nothing here opens a file: <spindrift/io/scene_file.hpp> does.

namespace spindrift {

namespace limits {
inline constexpr Range camera_distance{-1e7, 1e7};
inline constexpr Range eye_height{-1000, 20'000};
inline constexpr Range camera_pitch{-90, 90};
}  // namespace limits

/// As flags and files spell them, in the order of the enums.
inline constexpr std::array<std::string_view, 5> spectrum_names{"phillips", "pm", "jonswap", "tma",
                                                                "regular"};
inline constexpr std::array<std::string_view, 5> spreading_names{"cos2", "mitsuyasu", "hasselmann",
                                                                 "donelan", "none"};

/// Where a scene is seen from, in metres and degrees.
struct Viewpoint {
  double x = 0;
  double y = 0;
  double z = 0;
  double yaw = 0;    ///< 0 looks along +x, 90 along +z.
  double pitch = 0;  ///< Up is positive.

  bool operator==(const Viewpoint&) const = default;
};

/// All that a scene file can say.
struct SeaScene {
  /// The preset that it started from.
  std::string preset = "breeze";
  SeaSettings settings{};
  Look look{};
  /// Unset: the view chooses.
  std::optional<Viewpoint> camera{};
  /// Where `settings.measured` comes from. No record means the newest.
  std::filesystem::path buoy_file{};
  std::optional<UtcMinute> record{};
  /// Where `settings.directional` comes from.
  std::filesystem::path spectrum_file{};
  /// Where `settings.amplitudes` comes from.
  std::filesystem::path amplitudes_file{};

  bool operator==(const SeaScene&) const = default;
};

/// One of preset_names(), with its look and its camera. Throws as preset() does.
SeaScene preset_scene(std::string_view name);

/// The value of a key. The first alternative is "unset"; the others follow KeyType.
using KeyValue =
    std::variant<std::monostate, double, std::uint64_t, std::vector<double>, std::string>;

/// A word, a path and a time are all strings.
enum class KeyType { number, whole, numbers, word, path, time };

enum class KeyGroup {
  source,  ///< The preset, and the files that a sea is taken from.
  sea,     ///< The members of SeaSettings.
  look,    ///< The members of Look, and the camera.
};

/// A setting, as both a key of scene files and a flag.
struct SceneKey {
  std::string_view name;
  KeyGroup group;
  KeyType type;
  std::string placeholder;  ///< Like "M_PER_S".
  std::string_view help;
  std::string wanted;  ///< Like "a number from 0 to 150 m/s".
  /// What files and flags write for "unset", like "endless". Empty if the key has no such word.
  std::string_view unset_word;
  std::function<KeyValue(const SeaScene&)> get;
  /// Throws an Error of kind invalid_input whose cause starts with the key's name.
  std::function<void(SeaScene&, const KeyValue&)> set;
};

std::span<const SceneKey> scene_keys();

/// A key as someone set it.
struct SceneEntry {
  const SceneKey* key;
  KeyValue value;
  /// Stands before the key's name in messages: "--", or a file's name and line.
  std::string origin;
};

/// The entries of a scene file's text. `file` names it in messages, and its paths start from that
/// file's folder. A mistake is an Error of kind invalid_input that gives the line.
std::vector<SceneEntry> parse_scene(std::string_view text, const std::filesystem::path& file);

/// The last preset that the entries name, with the others over it in their order.
SeaScene make_scene(std::span<const SceneEntry> entries);

/// Text with every key, from which the two functions above make the same scene, to the bit.
std::string scene_text(const SeaScene& scene);

}  // namespace spindrift
