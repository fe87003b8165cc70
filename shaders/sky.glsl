// One sky for the background, the reflection and the haze, in linear light.
const vec3 sun_direction = normalize(vec3(-0.72, 0.30, -0.62));
const vec3 sun_colour = vec3(1.0, 0.87, 0.68);

// Without the sun's disc. Below the horizon it has the horizon's colour.
vec3 sky_radiance(vec3 direction) {
  const vec3 horizon = vec3(0.62, 0.74, 0.86);
  const vec3 zenith = vec3(0.045, 0.17, 0.50);
  float up = max(direction.y, 0);
  vec3 gradient = mix(zenith, horizon, 1 / (1 + up * (5 + 14 * up)));
  float from_sun = 1 - dot(direction, sun_direction);
  return gradient + sun_colour * (0.16 / (1 + 14 * from_sun) + 0.7 / (1 + 500 * from_sun));
}

// A soft shoulder for highlights, and a gamma of 2.
vec4 to_display(vec3 radiance) { return vec4(sqrt(1 - exp2(-1.9 * radiance)), 1); }
