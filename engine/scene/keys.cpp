#include <limits>

#include "engine/scene/key_makers.hpp"

namespace spindrift {
namespace {

using keys::choice;
using keys::from;
using keys::key;
using keys::number;
using Numbers = std::vector<double>;

void require_count(std::string_view name, const Numbers& numbers, std::size_t count,
                   std::string_view wanted) {
  if (numbers.size() != count) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} needs {} numbers, and has {}.", name, count, numbers.size()),
                fmt::format("Give {}.", wanted));
  }
}

SceneKey preset_key() {
  return key<std::string>({"preset", fmt::format("{}", fmt::join(preset_names(), "|")),
                           "The scene that the others change (default breeze)"},
                          KeyType::word, fmt::format("one of: {}", fmt::join(preset_names(), ", ")),
                          &SeaScene::preset, std::identity(), [](const std::string& name) {
                            require_choice("preset", name, preset_names());
                            return name;
                          });
}

SceneKey seed_key() {
  return key<std::uint64_t>(
      {"seed", "N", "Chooses the random waves"}, KeyType::whole,
      fmt::format("a whole number from 0 to {}", std::numeric_limits<std::uint64_t>::max()),
      &SeaSettings::seed, std::identity(), std::identity());
}

SceneKey resolution_key() {
  return key<std::uint64_t>({"resolution", "N", "Samples along a tile"}, KeyType::whole,
                            "a power of two " + from(limits::resolution), &SeaSettings::resolution,
                            std::identity(), [](std::uint64_t side) {
                              require_in_range("resolution", static_cast<double>(side),
                                               limits::resolution);
                              validate(SeaSettings{.resolution = static_cast<int>(side)});
                              return static_cast<int>(side);
                            });
}

SceneKey tiles_key() {
  SceneKey tiles =
      key<Numbers>({"tiles", "L1,L2,...", "Tile lengths, a cascade each", "auto"}, KeyType::numbers,
                   fmt::format("a list of {} to {} lengths {}, or \"auto\"", limits::cascades.low,
                               limits::cascades.high, from(limits::tile, "m")),
                   &SeaSettings::tiles, std::identity(), [](const Numbers& sides) {
                     require_in_range("tiles' number of lengths", static_cast<double>(sides.size()),
                                      limits::cascades);
                     validate(SeaSettings{.tiles = sides});
                     return sides;
                   });
  // Automatic tiles are unset, although the settings may list their lengths.
  tiles.get = [](const SeaScene& scene) {
    const SeaSettings& sea = scene.settings;
    return has_automatic_tiles(sea) || sea.tiles.empty() ? KeyValue() : KeyValue(sea.tiles);
  };
  tiles.set = [set = tiles.set](SeaScene& scene, const KeyValue& value) {
    if (std::holds_alternative<std::monostate>(value)) {
      scene.settings.tiles.clear();
    } else {
      set(scene, value);
    }
    scene.settings.chosen_tiles.clear();
  };
  return tiles;
}

SceneKey file_key(const keys::Words& words, std::filesystem::path SeaScene::* member) {
  return key<std::string>(
      words, KeyType::path, "a path", member,
      [](const std::filesystem::path& path) { return path.string(); }, std::identity());
}

SceneKey record_key() {
  static constexpr std::string_view wanted = "a time in UTC like \"2020-06-08T03:50\"";
  return key<std::string>(
      {"record", "YYYY-MM-DDTHH:MM", "Which of the buoy's records", "newest"}, KeyType::time,
      std::string(wanted), &SeaScene::record, [](UtcMinute time) { return to_string(time); },
      [](const std::string& text) {
        const std::optional<UtcMinute> time = parse_minute(text);
        if (!time) {
          throw Error(ErrorKind::invalid_input, fmt::format("record cannot be {:?}.", text),
                      fmt::format("Give {}.", wanted));
        }
        return *time;
      });
}

SceneKey water_colour_key() {
  const std::string wanted = "a list R,G,B of numbers " + from(limits::water_colour);
  return key<Numbers>(
      {"water-colour", "R,G,B", "The share of light that deep water sends back up"},
      KeyType::numbers, wanted, &Look::water_colour,
      [](const std::array<double, 3>& rgb) { return Numbers(rgb.begin(), rgb.end()); },
      [wanted](const Numbers& rgb) {
        require_count("water-colour", rgb, 3, wanted);
        for (const double share : rgb) {
          require_in_range("water-colour", share, limits::water_colour);
        }
        return std::array{rgb[0], rgb[1], rgb[2]};
      });
}

SceneKey camera_key() {
  const std::string wanted =
      fmt::format("a list X,Y,Z,YAW,PITCH, with Y {} and PITCH {}", from(limits::eye_height, "m"),
                  from(limits::camera_pitch, "degrees"));
  return key<Numbers>(
      {"camera", "X,Y,Z,YAW,PITCH", "Yaw 0 looks along +x, 90 along +z; pitch is upwards", "auto"},
      KeyType::numbers, wanted, &SeaScene::camera,
      [](const Viewpoint& eye) { return Numbers{eye.x, eye.y, eye.z, eye.yaw, eye.pitch}; },
      [wanted](const Numbers& numbers) {
        require_count("camera", numbers, 5, wanted);
        const Viewpoint eye{numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
        require_in_range("camera's X", eye.x, limits::camera_distance, "m");
        require_in_range("camera's Y", eye.y, limits::eye_height, "m");
        require_in_range("camera's Z", eye.z, limits::camera_distance, "m");
        require_in_range("camera's YAW", eye.yaw, limits::direction, "degrees");
        require_in_range("camera's PITCH", eye.pitch, limits::camera_pitch, "degrees");
        return eye;
      });
}

}  // namespace

std::span<const SceneKey> scene_keys() {
  using Sea = SeaSettings;
  static const std::vector<SceneKey> table{
      preset_key(),
      choice("spectrum", "How energy is spread over wavelengths", &Sea::spectrum, spectrum_names),
      number({"hs", "M", "Significant height, in place of wind and fetch; a regular wave's height",
              "none"},
             &Sea::hs, limits::hs, "m"),
      number({"tp", "S", "The peak period that goes with it; a regular wave's period", "none"},
             &Sea::tp, limits::tp, "s"),
      number({"gamma", "G", "Peak enhancement, for jonswap and tma"}, &Sea::gamma, limits::gamma),
      number({"wind", "M_PER_S", "Wind speed 10 m above the water"}, &Sea::wind_speed,
             limits::wind_speed, "m/s"),
      number({"fetch-km", "KM", "Open water upwind, for jonswap and tma"}, &Sea::fetch_km,
             limits::fetch_km, "km"),
      number({"phillips-constant", "A", "Scales the variance of phillips"}, &Sea::phillips_constant,
             limits::phillips_constant),
      number({"direction", "DEG",
              "Where waves go: 0 is +x (east), 90 is +z (south). Waves from the compass bearing B "
              "go to B + 90"},
             &Sea::direction, limits::direction, "degrees"),
      choice("spreading", "How energy is spread over directions; none is long-crested",
             &Sea::spreading, spreading_names),
      number({"depth", "M", "Of the water, as a positive number", "endless"}, &Sea::depth,
             limits::depth, "m"),
      number({"swell-height", "M", "Significant height of a second sea; 0 is none"},
             &Sea::swell_height, limits::swell_height, "m"),
      number({"swell-period", "S", "Its period"}, &Sea::swell_period, limits::swell_period, "s"),
      number({"swell-direction", "DEG", "Where it goes"}, &Sea::swell_direction, limits::direction,
             "degrees"),
      number({"loop", "SECONDS", "Repeat exactly after this time", "none"}, &Sea::loop,
             limits::loop, "s"),
      number({"chop", "FACTOR", "Sideways motion that sharpens crests"}, &Sea::chop, limits::chop),
      number({"foam", "FACTOR", "Whitecap cover, as a multiple of the wind's own"}, &Sea::foam,
             limits::foam),
      seed_key(),
      resolution_key(),
      tiles_key(),
      file_key({"buoy", "FILE", "An NDBC density file, in place of wind and swell"},
               &SeaScene::buoy_file),
      record_key(),
      file_key({"wave-spectrum", "FILE.csv", "A directional spectrum, in place of wind and swell"},
               &SeaScene::spectrum_file),
      file_key({"amplitudes", "FILE.npy",
                "Your own h0 in metres, for one tile: complex, N x N, FFT order"},
               &SeaScene::amplitudes_file),
      number({"sun-azimuth", "DEG", "Where the sun stands: 0 is towards +x, 90 towards +z"},
             &Look::sun_azimuth, limits::sun_azimuth, "degrees"),
      number({"sun-elevation", "DEG", "The sun's height above the horizon"}, &Look::sun_elevation,
             limits::sun_elevation, "degrees"),
      number({"cloud-cover", "SHARE", "0 is a clear sky"}, &Look::cloud_cover, limits::cloud_cover),
      number({"visibility-km", "KM", "How far one sees through the haze"}, &Look::visibility_km,
             limits::visibility_km, "km"),
      water_colour_key(),
      number({"clarity", "M", "How far one sees under water"}, &Look::clarity, limits::clarity,
             "m"),
      number({"exposure", "STOPS", "Brighter than the automatic exposure"}, &Look::exposure,
             limits::exposure),
      number({"bloom", "SHARE", "Of all light, what the lens spreads into glare"}, &Look::bloom,
             limits::bloom),
      camera_key()};
  return table;
}

}  // namespace spindrift
