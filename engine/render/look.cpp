#include "spindrift/look.hpp"

namespace spindrift {

void validate(const Look& look) {
  require_in_range("sun-azimuth", look.sun_azimuth, limits::sun_azimuth, "degrees");
  require_in_range("sun-elevation", look.sun_elevation, limits::sun_elevation, "degrees");
  require_in_range("cloud-cover", look.cloud_cover, limits::cloud_cover);
  require_in_range("visibility-km", look.visibility_km, limits::visibility_km, "km");
  for (const double share : look.water_colour) {
    require_in_range("water-colour", share, limits::water_colour);
  }
  require_in_range("clarity", look.clarity, limits::clarity, "m");
  require_in_range("exposure", look.exposure, limits::exposure, "stops");
  require_in_range("bloom", look.bloom, limits::bloom);
}

}  // namespace spindrift
