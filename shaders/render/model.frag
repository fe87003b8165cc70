centroid in vec3 point;
centroid in vec4 normal_and_glow;
centroid in vec4 colour_and_roughness;
in float above_water;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 stored_normal;

void main() {
  vec3 from_eye = point - vec3(0, 2 * above_water, 0);
  vec3 to_eye = -normalize(from_eye) * vec3(1, above_water > 0 ? -1 : 1, 1);
  vec3 normal = normalize(normal_and_glow.xyz + 1e-12);
  // The back of a sheet is lit as its front would be if it were turned round.
  normal *= dot(normal, to_eye) < -0.15 ? -1 : 1;
#ifdef REFLECTED
  if (above_water <= 0) {
    discard;
  }
  colour =
      vec4(min(light_solid(colour_and_roughness, normal_and_glow.w, normal, to_eye, 1), 6e4), 1);
#else
  // The root gives dark colours their share of eight bits.
  colour = vec4(sqrt(colour_and_roughness.rgb), colour_and_roughness.a);
  stored_normal = vec4(normal, normal_and_glow.w);
#endif
}
