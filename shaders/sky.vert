// One triangle that covers the picture, at the far plane.
uniform mat4 from_clip;

out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;
  ray = (from_clip * vec4(corner, 0, 1)).xyz;
  gl_Position = vec4(corner, 1, 1);
}
