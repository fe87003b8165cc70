// One triangle that covers the viewport. A picture's points go from 0 at its top left to 1.
uniform vec2 corner;
uniform vec2 span;

out gl_PerVertex { vec4 gl_Position; };
layout(location = 0) out vec2 point;

void main() {
  vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  point = corner + share * span;
  gl_Position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
}
