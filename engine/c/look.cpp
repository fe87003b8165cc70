#include <algorithm>

#include "engine/c/handles.hpp"
#include "spindrift/scene.hpp"

using namespace spindrift;
using namespace spindrift::c;

namespace {

constexpr SpindriftLook to_c(const Look& ours) {
  SpindriftLook theirs{};
  theirs.sun_azimuth = ours.sun_azimuth;
  theirs.sun_elevation = ours.sun_elevation;
  theirs.cloud_cover = ours.cloud_cover;
  theirs.visibility_km = ours.visibility_km;
  std::ranges::copy(ours.water_colour, theirs.water_colour);
  theirs.clarity = ours.clarity;
  theirs.exposure = ours.exposure;
  theirs.bloom = ours.bloom;
  return theirs;
}

}  // namespace

Look c::look_of(const SpindriftLook* look) {
  const SpindriftLook given = read_struct("look", look, to_c({}));
  return {.sun_azimuth = given.sun_azimuth,
          .sun_elevation = given.sun_elevation,
          .cloud_cover = given.cloud_cover,
          .visibility_km = given.visibility_km,
          .water_colour = std::to_array(given.water_colour),
          .clarity = given.clarity,
          .exposure = given.exposure,
          .bloom = given.bloom};
}

void spindrift_look_init(SpindriftLook* look, uint32_t size) { write_struct(to_c({}), look, size); }

SpindriftStatus spindrift_look_preset(const char* name, SpindriftLook* look, uint32_t size,
                                      SpindriftError* error) {
  return Call(error).run([&] {
    require_written("look",
                    write_struct(to_c(preset_scene(&required("name", name)).look), look, size));
  });
}
