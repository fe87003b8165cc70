// Puts the picture, its glare and its depth into the host's framebuffer.
layout(binding = 17) uniform sampler2D picture;
layout(binding = 18) uniform sampler2D depths;
layout(binding = 19) uniform sampler2D glare;
uniform vec4 host_depth;
// The share of the glare's picture that is used, its strength, and 1 for sRGB.
uniform vec4 finish;

in vec2 place;
out vec4 colour;

// As film: a toe, a long shoulder, and rich colours that go to white when they are very bright.
vec3 filmic(vec3 light) {
  float grey = luminance(light);
  vec3 x = max(mix(vec3(grey), light, 1.14), 0.6 * light) + 0.03 * grey * grey / (4 + grey);
  float peak = max(max(x.r, x.g), max(x.b, 1e-6));
  vec4 curved = vec4(x, peak);
  curved = min(curved * (curved + 0.05) / (curved * (0.985 * curved + 0.42) + 0.085), 1.0);
  // A curve for each channel alone would turn a bright orange yellow.
  return mix(curved.rgb, x * (curved.a / peak), 0.45 * peak / (1 + peak + 0.2 * peak * peak));
}

vec3 to_srgb(vec3 linear) {
  return mix(12.92 * linear, 1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, step(0.0031308, linear));
}

void main() {
  vec3 light = textureLod(picture, place, 0).rgb;
  if (finish.z > 0) {
    light = mix(light, max(textureLod(glare, place * finish.xy, 0).rgb, 0.0), finish.z);
  }
  if (finish.w > 0) {
    light = to_srgb(filmic(light)) + (dither(floor(place * picture_size)) - 0.5) / 255;
  }
  colour = vec4(light, 1);
  float depth = texelFetch(depths, ivec2(place * picture_size), 0).r;
  gl_FragDepth = saturate(dot(host_depth, vec4(2 * place - 1, 1, depth)));
}
