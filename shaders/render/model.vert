layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 surface;
layout(location = 3) in float glow;

uniform mat4 to_world;
uniform mat4 to_normal;
uniform mat4 to_picture;

centroid out vec3 point;
centroid out vec4 normal_and_glow;
centroid out vec4 colour_and_roughness;
out float above_water;

void main() {
  point = (to_world * vec4(position, 1)).xyz;
  normal_and_glow = vec4(mat3(to_normal) * normal, glow);
  colour_and_roughness = surface;
  above_water = 0;
#ifdef REFLECTED
  // Each vertex is mirrored in the water under it.
  float water =
      spindrift_displacement(point.xz - spindrift_displacement(point.xz, 1).xz, 1).y - eye_height;
  above_water = point.y - water;
#endif
  gl_Position = to_picture * vec4(point - vec3(0, 2 * above_water, 0), 1);
}
