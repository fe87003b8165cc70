// The clear atmosphere, in kilometres, with coefficients for the primaries of sRGB. Its light is in
// units in which the sun gives `sunlight` outside it.
const float sunlight = 100;
const float earth_radius = 6360;
const float air_depth = 80;
const vec3 rayleigh = vec3(6.6e-3, 13.0e-3, 29.5e-3);
const vec3 ozone = vec3(1.9e-3, 1.87e-3, 0.15e-3);
const float aerosol_height = 0.8;
// Haze beyond this is a low bank of fog, which scatters too often for the sums here.
const float most_aerosol = 0.15;
const float fog_height = 0.25;

vec3 aerosol() { return min(haze, most_aerosol) * vec3(0.8, 1, 1.25); }

// The share of the sky in a direction that shows through the fog.
float through_fog(float up) {
  return exp(-max(haze - most_aerosol, 0.0) * fog_height / max(up, 0.01));
}

// Of air, aerosols and ozone.
vec3 densities(float height) {
  return vec3(exp(-height / vec2(8, aerosol_height)), max(1 - abs(height - 25) / 15, 0.0));
}

vec3 extinction(vec3 density) {
  return rayleigh * density.x + aerosol() * density.y + ozone * density.z;
}

// A ray starts `from` above the sea, with `up` as the sine of its elevation.
float height_along(float from, float up, float way) {
  return from + way * up + way * way * (1 - up * up) / (2 * earth_radius);
}

float way_to_height(float height, float up) {
  return 2 * height / (up + sqrt(up * up + 2 * height * (1 - up * up) / earth_radius));
}

vec3 sunlight_at(float height, float up) {
  const int steps = 10;
  float dip = sqrt(2 * height / earth_radius);
  float way = way_to_height(air_depth, max(up, -dip));
  vec3 column = vec3(0);
  for (int n = 0; n < steps; ++n) {
    float part = (n + 0.5) / steps;
    float above = max(height_along(height, up, way * part * part), 0.0);
    column += densities(above) * (2 * part * way / steps);
  }
  return sunlight * exp(-extinction(column)) * smoothstep(-0.012, 0.004, up + dip);
}

// The table runs round from the sun's side in x, and up from the horizon in y.
vec3 clear_sky(vec3 direction) {
  float along = dot(direction.xz, sun_direction.xz) /
                max(length(direction.xz) * length(sun_direction.xz), 1e-12);
  return textureLod(air_table, sqrt(max(vec2(0.5 - 0.5 * along, direction.y), 0.0)), 0).rgb;
}
