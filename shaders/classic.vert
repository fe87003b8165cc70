// One vertex for each sample of the tile, read straight from the ocean's two buffers.
layout(location = 0) in vec4 displacement;
layout(location = 1) in vec4 slope;

uniform mat4 view;
uniform mat4 projection;
uniform int resolution;
uniform vec3 scale;  // From metres to the scene's units.

out gl_PerVertex { vec4 gl_Position; };
layout(location = 0) out vec3 normal;
layout(location = 1) out vec3 to_eye;

void main() {
  vec2 rest = vec2(gl_VertexID % resolution, gl_VertexID / resolution) / (resolution - 1) * 2 - 1;
  vec3 position = vec3(rest.x, 0, rest.y) + scale * displacement.xyz;
  // The heights are drawn exaggerated, and the slopes must follow them.
  vec2 gradient = slope.xy * scale.y / scale.x;
  normal = vec3(-gradient.x, 1, -gradient.y);
  vec4 seen = view * vec4(position, 1);
  to_eye = -seen.xyz * mat3(view);
  gl_Position = projection * seen;
}
