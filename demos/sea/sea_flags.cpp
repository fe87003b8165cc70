#include "demos/sea/sea_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "demos/sea/spectrum_names.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::demo {
namespace {

/// The library starts its message with the setting's name, which is the flag without its dashes.
void validate_flags(const SeaSettings& settings) {
  try {
    validate(settings);
  } catch (const Error& error) {
    throw Error(error.kind(), "--" + error.cause(), error.fix());
  }
}

void take_amplitudes(const std::filesystem::path& path, SeaChoice& choice) {
  constexpr auto smallest = static_cast<std::size_t>(limits::resolution.low);
  constexpr auto largest = static_cast<std::size_t>(limits::resolution.high);
  const auto refusal = [&](const std::string& problem, const std::string& fix) {
    return Error(ErrorKind::invalid_input,
                 fmt::format("--amplitudes \"{}\" {}.", path.string(), problem), fix);
  };
  SeaSettings& settings = choice.settings;

  io::NpyReader reader(path, largest * largest);
  const io::Shape& shape = reader.header().shape;
  if (shape.size() != 2 || shape[0] != shape[1] || !std::has_single_bit(shape[0]) ||
      shape[0] < smallest) {
    throw refusal(fmt::format("has the shape ({})", fmt::join(shape, ", ")),
                  fmt::format("Give an N x N array, where N is a power of two from {}.",
                              describe(limits::resolution)));
  }
  const int resolution = static_cast<int>(shape[0]);
  if (choice.resolution_given && settings.resolution != resolution) {
    throw refusal(
        fmt::format("is {0} x {0}, but --resolution is {1}", resolution, settings.resolution),
        "Leave --resolution out: the file sets it.");
  }
  if (settings.tiles.size() != 1) {
    throw refusal(fmt::format("fills one tile, but the sea has {}", settings.tiles.size()),
                  "Give the tile's length in metres, as in --tiles 100.");
  }
  settings.resolution = resolution;
  settings.amplitudes =
      std::make_shared<const std::vector<std::complex<float>>>(reader.read<std::complex<float>>());
  choice.resolution_given = true;
  choice.amplitudes_file = path;
}

}  // namespace

void add_sea_flags(Flags& flags, SeaChoice& choice) {
  SeaSettings& sea = choice.settings;
  const auto add = [&](const std::string& name, const std::string& placeholder,
                       const std::string& help, const auto& take) {
    flags.value(name, placeholder, help, [&sea, take](const FlagValue& value) {
      take(value);
      validate_flags(sea);
    });
  };
  const auto add_number = [&](const std::string& name, const std::string& placeholder,
                              const std::string& help, auto& target, Range range,
                              std::string_view unit) {
    add(name, placeholder, help + "; " + describe(range, unit),
        [&target, range, unit](const FlagValue& value) { target = value.number(range, unit); });
  };
  const auto add_choice = [&]<class Choice>(const std::string& name, const std::string& help,
                                            Choice& target, const auto& names) {
    add(name, fmt::format("{}", fmt::join(names, "|")), help,
        [&target, &names](const FlagValue& value) {
          target = static_cast<Choice>(value.index_in({names.begin(), names.end()}));
        });
  };
  const std::vector<std::string_view> presets(preset_names().begin(), preset_names().end());

  flags.heading("Sea");
  // The preset comes first, so that the others override it.
  add("--preset", fmt::format("{}", fmt::join(presets, "|")),
      "The sea that the other flags change (default breeze)",
      [&choice, presets](const FlagValue& value) {
        choice.preset = presets[value.index_in(presets)];
        choice.settings = preset(choice.preset);
      });
  add_choice("--spectrum", "How energy is spread over wavelengths", sea.spectrum, spectrum_names);
  add_number("--wind", "M_PER_S", "Wind speed 10 m above the water", sea.wind_speed,
             limits::wind_speed, "m/s");
  add_number("--fetch-km", "KM", "Open water upwind, for jonswap and tma", sea.fetch_km,
             limits::fetch_km, "km");
  add_number("--direction", "DEG", "Where waves go: 0 is +x, 90 is +z", sea.direction,
             limits::direction, "degrees");
  add_choice("--spreading", "How energy is spread over directions; not for phillips", sea.spreading,
             spreading_names);
  add_number("--depth", "M", "Of the water (default: endless)", sea.depth, limits::depth, "m");
  add_number("--swell-height", "M", "Significant height of a second sea (default 0: none)",
             sea.swell_height, limits::swell_height, "m");
  add_number("--swell-period", "S", "Its period", sea.swell_period, limits::swell_period, "s");
  add_number("--swell-direction", "DEG", "Where it goes", sea.swell_direction, limits::direction,
             "degrees");
  add_number("--loop", "SECONDS", "Repeat exactly after this time", sea.loop, limits::loop, "s");
  add_number("--chop", "FACTOR", "Sideways motion that sharpens crests", sea.chop, limits::chop,
             "");
  add("--seed", "N", "Chooses the random waves; a whole number from 0",
      [&sea](const FlagValue& value) { sea.seed = value.unsigned_integer(); });
  add("--resolution", "N", "Samples along a tile; a power of two, " + describe(limits::resolution),
      [&choice](const FlagValue& value) {
        choice.settings.resolution = value.integer(limits::resolution);
        choice.resolution_given = true;
      });
  add("--tiles", "L1,L2,...",
      fmt::format("Tile lengths, a cascade each: {} of them, {}", describe(limits::cascades),
                  describe(limits::tile, "m")),
      [&sea](const FlagValue& value) {
        sea.tiles.clear();
        for (const FlagValue& tile : value.split(',')) {
          sea.tiles.push_back(tile.number(limits::tile, "m"));
        }
      });
  // Last, since it is checked against the resolution and the tiles.
  add("--amplitudes", "FILE.npy", "Your own h0 in metres, for one tile: complex, N x N, FFT order",
      [&choice](const FlagValue& value) { take_amplitudes(value.path(), choice); });
}

}  // namespace spindrift::demo
