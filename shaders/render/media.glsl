// What air and water do to light on its way to the eye.
const float water_index = 1.333;

// Endless air has the horizon's colour. Looking down, no side of the sky counts more than another.
vec3 haze_colour(vec3 direction) {
  vec2 level = direction.xz / max(length(direction.xz), 1e-6);
  vec3 downward = light.sky * mix(vec3(0.8, 0.95, 1.15), vec3(0.45), light.overcast);
  return mix(sky_at(vec3(level.x, 0, level.y), 0), downward, smoothstep(0.0, 0.6, -direction.y));
}

vec3 through_air(vec3 colour, vec3 direction, float range) {
  // The mean density of the aerosols between the sea and the eye.
  float climb = max(eye_height, 1.0) / (1000 * aerosol_height);
  vec3 lost =
      (rayleigh / (1 + 0.1 * climb) + haze / (1 + climb * (0.5 + 0.1 * climb))) * (range / 1000);
  return mix(haze_colour(direction), colour, exp(-lost));
}

// Towards the sun, as seen from under the water.
vec3 sunward_in_water() {
  vec2 level = sun_direction.xz / water_index;
  return vec3(level.x, sqrt(1 - dot(level, level)), level.y);
}

// The share of daylight that gets this far down. Scattered light goes on, so it fades more slowly
// than the picture of an object.
vec3 daylight_at(float depth) { return exp(-0.45 * water_extinction * max(depth, 0.0)); }

// Endless water, seen from within it.
vec3 deep_glow(vec3 direction, float depth) {
  float upward = exp2(0.5 + 2.2 * direction.y);
  vec3 beam =
      light.sun * saturate(2 * sun_direction.y) * phase(dot(direction, sunward_in_water()), 0.7);
  return water_colour * (light.in_water * upward + 1.5 * beam) * daylight_at(depth);
}

// Sand, with the net of light that the waves throw on it.
vec3 sea_bed(vec2 place, float width) {
  vec2 far = (far_anchor + place) / far_period;
  float patches =
      0.55 * textureLod(weather, mat2(29, 7, -7, 29) * far, spindrift_level(width / 2)).g +
      0.45 * textureLod(weather, mat2(3, -2, 2, 3) * far, spindrift_level(width / 16)).r;
  float grain = textureLod(weather, (near_anchor + place) / 32, spindrift_level(8 * width)).r;
  vec3 sand = mix(vec3(0.62, 0.58, 0.5), vec3(0.14, 0.2, 0.2),
                  smoothstep(0.52, 0.78, 0.85 * patches + 0.15 * grain));
  return sand * light.in_water * daylight_at(bed_depth);
}

// How much the waves above a point in the water gather the sun onto it.
float caustic(vec3 point, float width) {
  vec3 sunward = sunward_in_water();
  vec2 above = point.xz - sunward.xz / sunward.y * (point.y + eye_height);
  int cascade = max(int(spindrift_sea.x) - 2, 0);
  float level = spindrift_level(width * spindrift_cascades[3 * cascade + 2].x);
  vec4 slope = textureLod(spindrift_slopes, spindrift_coordinates(cascade, above), level);
  // Crests of one sharpness have their focus at this depth, and draw a net of lines.
  float sunny = luminance(light.sun) / (luminance(light.sun + 6 * light.sky) + 1e-9);
  return mix(1.0, 0.72 + 1.3 / (1 + square(26 * (slope.z + slope.w + 0.09))), sunny);
}

vec3 through_water(vec3 colour, vec3 direction, float range, float jitter) {
  float depth = -eye_height;
  float to_bed = (bed_depth - depth) / max(-direction.y, 1e-6);
  if (BED != 0 && bed_depth > 0 && to_bed < range) {
    range = max(to_bed, 0.0);
    float width = 0.04 + 0.01 * range;
    colour = sea_bed(direction.xz * range, width) * caustic(direction * range, width);
  }
  vec3 glow = deep_glow(direction, depth);
#if QUALITY > 0
  const int steps = 8;
  float shafts = 0;
  for (int n = 0; n < steps; ++n) {
    float way = min(range, 10.0) * (n + jitter) / steps;
    shafts += caustic(direction * way, 0.15 + 0.03 * way) / steps;
  }
  glow *= mix(1.0, shafts, 1.5 * daylight_at(depth).g);
#endif
  return mix(glow, colour, exp(-water_extinction * range));
}
