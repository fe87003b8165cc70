uniform mat4 to_clip;  // From the world's axes, with the eye at the origin.
uniform float eye_height;

out vec2 rest;
out vec3 from_eye;

void main() {
  rest = clipmap_position();
  from_eye = vec3(rest.x, -eye_height, rest.y);
  // Waves shorter than the mesh can carry would crawl, so they are left to the shading.
  float spacing = clipmap_spacing(length(from_eye));
  for (int i = 0; i < CASCADES; ++i) {
    float level = log2(spacing * cascades[i].w);
    from_eye += textureLod(displacements, cascade_coordinates(i, rest), level).xyz;
  }
  gl_Position = to_clip * vec4(from_eye, 1);
}
