// What all of the renderer's shaders know. Points are in metres from the eye, on the world's axes.
// The block and the texture units are laid out as in engine/render/frame.hpp.
layout(std140, binding = 0) uniform Frame {
  mat4 to_clip;
  mat4 to_ray;  // From (pixel x, pixel y, 1) to the point that is one metre ahead.
  mat4 to_shadow[4];
  vec4 sample_places[4];
  vec4 streak_frames[2];  // A heading, and the texture coordinates under the eye.
  vec3 sun_direction;
  float cloud_cover;
  vec3 water_colour;
  float bed_depth;  // 0 where the sea is bottomless.
  vec3 water_extinction;
  float wave_height;
  vec2 near_anchor;  // The eye's place, modulo near_period and far_period.
  vec2 far_anchor;
  vec2 cloud_anchor;  // In kilometres.
  vec2 picture_size;
  float eye_height;
  float near;
  float pixel_angle;
  float haze;  // Extinction by aerosols at sea level, a kilometre.
  float brightness;
  float real_slopes;  // Their variance at sea in this wind; 0 if that is unknown.
  float streakiness;
  float streak_blend;
  int shadow_count;
  bool has_models;  // Without any, their textures are not bound.
};

const float pi = 3.14159265;
const float near_period = 64;
const float far_period = 16384;

layout(binding = 4) uniform sampler2D lace;
layout(binding = 5) uniform sampler2D weather;
layout(binding = 6) uniform sampler3D billows;
layout(binding = 7) uniform sampler2D air_table;
layout(binding = 8) uniform sampler2D dome;
layout(binding = 9) uniform sampler2D backdrop;
layout(binding = 10) uniform sampler2DArrayShadow shadows;
layout(binding = 11) uniform sampler2D reflections;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

// From 0 to 1, and far apart in neighbouring pixels (Jimenez 2014).
float dither(vec2 pixel) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// Henyey and Greenstein's share of scattered light, a steradian.
float phase(float cosine, float forward) {
  float spread = 1 + forward * (forward - 2 * cosine);
  return (1 - forward * forward) / (4 * pi * spread * sqrt(spread));
}
