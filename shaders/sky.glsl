// One sky for the background, the reflection and the haze, in linear light.
const vec3 sun_direction = normalize(vec3(-0.76, 0.21, -0.62));
const vec3 sun_colour = vec3(1.0, 0.80, 0.52);

// Without the sun's disc. Below the horizon it has the horizon's colour.
vec3 sky_radiance(vec3 direction) {
  const vec3 horizon = vec3(0.62, 0.84, 1.05);
  const vec3 zenith = vec3(0.015, 0.14, 0.46);
  float up = max(direction.y, 0.0);
  vec3 gradient = mix(zenith, horizon, 1 / (1 + up * (6 + 22 * up)));
  float from_sun = 1 - dot(direction, sun_direction);
  return gradient + vec3(0.28, 0.29, 0.20) / (1 + 45 * from_sun) +
         1.5 * sun_colour / (1 + 1200 * from_sun);
}

// A soft shoulder for highlights, and a gamma of 2.
vec4 to_display(vec3 radiance) { return vec4(sqrt(1 - exp2(-1.9 * radiance)), 1); }
