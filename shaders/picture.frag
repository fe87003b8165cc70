uniform int colours;
uniform int alpha_channel;  // Negative if there is none.
uniform bool straight;
uniform bool encoded;
uniform float gain;

vec3 from_srgb(vec3 value) {
  return mix(pow((value + 0.055) / 1.055, vec3(2.4)), value / 12.92,
             lessThan(value, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
  return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92,
             lessThan(light, vec3(0.0031308)));
}

void main() {
  vec4 texel = covered();
  vec3 light = colours == 1 ? texel.rrr : texel.rgb;
  float alpha = alpha_channel < 0 ? 1.0 : min(alpha_channel == 1 ? texel.g : texel.a, 1.0);
  light = (encoded ? from_srgb(light) : light) * gain * (straight ? alpha : 1.0);
  ivec2 square = ivec2(gl_FragCoord.xy) / 8;
  float chequer = ((square.x + square.y) & 1) == 0 ? 0.12 : 0.22;
  colour = within_picture(to_srgb(min(light + (1.0 - alpha) * chequer, 1.0)));
}
