layout(binding = 1) uniform sampler2D mask;
uniform vec2 zero_frequency;

// The highest level within a pixel or two. Stripes are a single bin, which a mean would hide.
float peak() {
  vec2 size = vec2(textureSize(picture, 0));
  float taps = min(round(1.5 * pixel.x * size.x), 6.0);
  float highest = 0.0;
  for (float y = 0.5; y < taps; ++y) {
    for (float x = 0.5; x < taps; ++x) {
      vec4 four = textureGather(picture, point + (2.0 * vec2(x, y) - taps) / size);
      highest = max(highest, max(max(four.x, four.y), max(four.z, four.w)));
    }
  }
  return highest;
}

void main() {
  float mean = covered().r;
  float highest = peak();
  float level = mix(mean, highest, smoothstep(0.15, 0.3, highest - mean));
  // All but the centre and pure stripes lie far below DC's level of 1.
  vec3 shown = mix(vec3(0.01, 0.02, 0.06), vec3(0.08, 0.36, 0.55), smoothstep(0.0, 0.3, level));
  shown = mix(shown, vec3(0.45, 0.85, 0.85), smoothstep(0.22, 0.55, level));
  shown = mix(shown, vec3(1.0, 0.97, 0.85), smoothstep(0.48, 0.75, level));
  float gain = texture(mask, point - zero_frequency + 0.5).r;
  colour = within_picture(mix(vec3(0.65, 0.14, 0.1) + 0.25 * shown, shown, gain));
}
