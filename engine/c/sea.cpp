#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/c/handles.hpp"
#include "spindrift/spectrum.hpp"

using namespace spindrift;
using namespace spindrift::c;

namespace {

static_assert(static_cast<int>(Spectrum::regular) == SPINDRIFT_SPECTRUM_REGULAR &&
              static_cast<int>(Spreading::none) == SPINDRIFT_SPREADING_NONE &&
              std::size(SpindriftSeaSettings{}.tiles) == limits::cascades.high);

/// Without amplitudes, bands and a table, which neither the defaults nor a preset has.
SpindriftSeaSettings to_c(const SeaSettings& ours) {
  SpindriftSeaSettings theirs{};
  theirs.spectrum = static_cast<int32_t>(ours.spectrum);
  theirs.spreading = static_cast<int32_t>(ours.spreading);
  theirs.resolution = ours.resolution;
  std::ranges::copy(ours.tiles, theirs.tiles);
  theirs.wind_speed = ours.wind_speed;
  theirs.direction = ours.direction;
  theirs.fetch_km = ours.fetch_km;
  theirs.phillips_constant = ours.phillips_constant;
  theirs.depth = ours.depth.value_or(0);
  theirs.swell_height = ours.swell_height;
  theirs.swell_period = ours.swell_period;
  theirs.swell_direction = ours.swell_direction;
  theirs.loop = ours.loop.value_or(0);
  theirs.chop = ours.chop;
  theirs.foam = ours.foam;
  theirs.seed = ours.seed;
  theirs.hs = ours.hs.value_or(0);
  theirs.tp = ours.tp.value_or(0);
  theirs.gamma = ours.gamma;
  return theirs;
}

auto amplitudes_of(const SpindriftSeaSettings& given) {
  using Amplitudes = const std::vector<std::complex<float>>;
  constexpr double most = limits::cascades.high * limits::resolution.high * limits::resolution.high;
  const auto values =
      span_of("amplitudes", reinterpret_cast<const std::complex<float>*>(given.amplitudes),
              given.amplitude_count, static_cast<uint64_t>(most));
  return given.amplitudes == nullptr ? nullptr
                                     : std::make_shared<Amplitudes>(values.begin(), values.end());
}

std::shared_ptr<const std::vector<MeasuredBand>> bands_of(const SpindriftSeaSettings& given) {
  const auto bands = std::make_shared<std::vector<MeasuredBand>>();
  for (const SpindriftBand& band :
       span_of("bands", given.bands, given.band_count, static_cast<uint64_t>(limits::bands.high))) {
    const BandDirections directions{band.alpha1, band.alpha2, band.r1, band.r2};
    bands->push_back(
        {band.hertz, band.density, band.r1 < 0 ? std::nullopt : std::optional(directions)});
  }
  return given.bands == nullptr ? nullptr : bands;
}

std::shared_ptr<const DirectionalSpectrum> table_of(const SpindriftSeaSettings& given) {
  if (given.table_density == nullptr && given.table_hertz_count == 0) {
    return nullptr;
  }
  const auto hertz = span_of("table_hertz", given.table_hertz, given.table_hertz_count,
                             static_cast<uint64_t>(limits::bands.high));
  const auto degrees = span_of("table_degrees", given.table_degrees, given.table_degrees_count,
                               static_cast<uint64_t>(limits::table_directions.high));
  const auto density = span_of("table_density", given.table_density, hertz.size() * degrees.size());
  return std::make_shared<const DirectionalSpectrum>(
      DirectionalSpectrum{{hertz.begin(), hertz.end()},
                          {degrees.begin(), degrees.end()},
                          {density.begin(), density.end()}});
}

constexpr SpindriftOceanOutput default_output() {
  SpindriftOceanOutput output{};
  output.number = SPINDRIFT_FLOAT32;
  output.mipmaps = 1;
  return output;
}

OceanOutput output_of(const SpindriftOceanOutput& given) {
  require_choice("number", given.number, SPINDRIFT_FLOAT16, SPINDRIFT_FLOAT32);
  return {.storage = choice("storage", given.storage, Storage::buffer),
          .precision = given.number == SPINDRIFT_FLOAT16 ? Precision::float16 : Precision::float32,
          .mipmaps = given.mipmaps != 0,
          .sharing = choice("sharing", given.sharing, Sharing::copied),
          .gl_names = std::to_array(given.gl_names)};
}

}  // namespace

SPINDRIFT_HANDLE(SpindriftSea, Sea);

SeaSettings c::sea_settings_of(const SpindriftSeaSettings* settings) {
  const SpindriftSeaSettings given = read_struct("settings", settings, to_c({}));
  const auto tiles = without_last_zeros(given.tiles);
  return {.spectrum = choice("spectrum", given.spectrum, Spectrum::regular),
          .hs = given.tp != 0 ? std::optional(given.hs) : unless_zero(given.hs),
          .tp = unless_zero(given.tp),
          .gamma = given.gamma,
          .wind_speed = given.wind_speed,
          .direction = given.direction,
          .fetch_km = given.fetch_km,
          .phillips_constant = given.phillips_constant,
          .spreading = choice("spreading", given.spreading, Spreading::none),
          .depth = unless_zero(given.depth),
          .swell_height = given.swell_height,
          .swell_period = given.swell_period,
          .swell_direction = given.swell_direction,
          .loop = unless_zero(given.loop),
          .chop = given.chop,
          .seed = given.seed,
          .resolution = given.resolution,
          .tiles = {tiles.begin(), tiles.end()},
          .amplitudes = amplitudes_of(given),
          .measured = bands_of(given),
          .directional = table_of(given),
          .foam = given.foam};
}

SeaSettings c::new_sea_settings(const Call& call, const SpindriftSeaSettings* given) {
  SeaSettings settings = sea_settings_of(given);
  if (call.log().function != nullptr && !settings.amplitudes) {
    for (const std::string& loss : SeaSpectrum(settings).losses()) {
      call.log()(SPINDRIFT_LOG_WARNING, loss.c_str());
    }
  }
  return settings;
}

void spindrift_sea_settings_init(SpindriftSeaSettings* settings, uint32_t size) {
  Call(nullptr).run([&] { write_struct(to_c({}), settings, size); });
}

SpindriftStatus spindrift_sea_settings_preset(const char* name, SpindriftSeaSettings* settings,
                                              uint32_t size, SpindriftError* error) {
  return Call(error).run([&] {
    require_written("settings",
                    write_struct(to_c(preset(&required("name", name))), settings, size));
  });
}

SpindriftStatus spindrift_sea_settings_info(const SpindriftSeaSettings* settings,
                                            SpindriftSeaInfo* info, uint32_t size,
                                            SpindriftError* error) {
  return Call(error).run([&] {
    const SeaSpectrum spectrum(sea_settings_of(settings));
    const std::vector<double> tiles = spectrum.settings().tiles;
    SpindriftSeaInfo ours{};
    ours.cascades = static_cast<uint32_t>(tiles.size());
    std::ranges::copy(tiles, ours.tiles);
    ours.height = spectrum.height();
    ours.peak_period = spectrum.peak_period();
    ours.peak_direction = spectrum.peak_direction();
    fmt::format_to_n(ours.losses, sizeof ours.losses - 1, "{}", fmt::join(spectrum.losses(), "\n"));
    require_written("info", write_struct(ours, info, size));
  });
}

SpindriftStatus spindrift_sea_create(const SpindriftDevice* device,
                                     const SpindriftSeaSettings* settings, SpindriftSea** sea,
                                     SpindriftError* error) {
  Call call(error);
  return call.create("sea", sea, [&] {
    const Device& opened = call.open("device", device).device;
    return Sea(opened, new_sea_settings(call, settings));
  });
}

void spindrift_sea_destroy(SpindriftSea* sea) { destroy(sea); }

SpindriftStatus spindrift_sea_change(SpindriftSea* sea, const SpindriftSeaSettings* settings,
                                     SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("sea", sea).change(sea_settings_of(settings)); });
}

SpindriftStatus spindrift_sea_read(SpindriftSea* sea, double seconds, float* fields,
                                   uint64_t field_count, float* foam, uint64_t foam_count,
                                   SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    Sea& opened = call.open("sea", sea);
    const std::span<float> all_fields = span_of("fields", fields, field_count);
    if (foam == nullptr && foam_count == 0) {
      opened.read(seconds, all_fields);
    } else {
      opened.read(seconds, all_fields, span_of("foam", foam, foam_count));
    }
  });
}

void spindrift_ocean_output_init(SpindriftOceanOutput* output, uint32_t size) {
  write_struct(default_output(), output, size);
}

SpindriftStatus spindrift_ocean_create(const SpindriftDevice* device,
                                       const SpindriftSeaSettings* settings,
                                       const SpindriftOceanOutput* output, SpindriftOcean** ocean,
                                       SpindriftError* error) {
  Call call(error);
  return call.create("ocean", ocean, [&] {
    const DeviceAndEngine& opened = call.open("device", device);
    Ocean made(opened.engine(), new_sea_settings(call, settings),
               output_of(read_struct("output", output, default_output())));
    opened.explain(call, made.reason());
    return made;
  });
}

void spindrift_ocean_destroy(SpindriftOcean* ocean) { destroy(ocean); }

SpindriftStatus spindrift_ocean_change(SpindriftOcean* ocean, const SpindriftSeaSettings* settings,
                                       SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("ocean", ocean).change(sea_settings_of(settings)); });
}

SpindriftStatus spindrift_ocean_update(SpindriftOcean* ocean, double seconds,
                                       SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("ocean", ocean).update(seconds); });
}

SpindriftStatus spindrift_ocean_compute(SpindriftOcean* ocean, double seconds,
                                        SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("ocean", ocean).compute(seconds); });
}

SpindriftStatus spindrift_ocean_publish(SpindriftOcean* ocean, SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("ocean", ocean).publish(); });
}

SpindriftStatus spindrift_ocean_info(const SpindriftOcean* ocean, SpindriftOceanInfo* info,
                                     uint32_t size, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    const Ocean& opened = call.open("ocean", ocean);
    SpindriftOceanInfo ours{.size = 0,
                            .gl_names = {opened.gl_name(Plane::displacement),
                                         opened.gl_name(Plane::slope), opened.gl_name(Plane::foam)},
                            .seconds = opened.seconds(),
                            .foam_blend = opened.foam_blend(),
                            .sharing = static_cast<int32_t>(opened.sharing()),
                            .tiles = {}};
    std::ranges::copy(opened.published_settings().tiles, ours.tiles);
    require_written("info", write_struct(ours, info, size));
  });
}
