// What light.comp works out once a frame. All light is already exposed.
struct Light {
  vec3 sun;  // Irradiance at the sea, facing the sun.
  float exposure;
  vec3 sky;  // The mean radiance from above.
  float overcast;
  vec3 sun_at_clouds;
  vec3 sun_at_cirrus;
  vec3 in_water;   // The mean radiance, with the sun's, that enters the sea.
  vec4 eye_water;  // The surface at the eye: slope x, height, slope z; and how far the eye opens.
};

layout(std140, binding = 1) uniform Lighting { Light light; };

// The dome's textures hold the upper half of the sphere, projected from the nadir.
vec2 dome_place(vec3 direction) { return 0.5 + 0.5 * direction.xz / (1 + abs(direction.y)); }

vec3 sky_at(vec3 direction, float level) {
  return textureLod(dome, dome_place(direction), level).rgb;
}
