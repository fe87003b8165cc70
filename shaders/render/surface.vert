// One level of the clipmap, whose uniforms Clipmap::draw() sets.
uniform vec4 level;  // Its corner, from the anchor, and its spacing.
uniform vec4 eye_from_anchor;

centroid out vec3 facet;  // The sideways displacement, and the cosine at which the eye sees it.

// Where this vertex rests. Towards the level's edge, odd vertices slide onto even ones, so that
// the edge is the next level's own (Strugar 2009).
vec2 resting_place() {
  ivec2 index = ivec2(gl_VertexID % (CELLS + 1), gl_VertexID / (CELLS + 1));
  precise vec2 point = level.xy + level.z * vec2(index);
  vec2 away = abs(point - eye_from_anchor.xy) / level.z;
  // Snapping brings the edge up to two cells nearer, and the hole's edge one cell farther.
  float slide = smoothstep(0.3 * CELLS + 2, 0.5 * CELLS - 3, max(away.x, away.y));
  precise vec2 slid = point - level.z * slide * vec2(index & 1);
  precise vec2 from_eye = slid - eye_from_anchor.xy;
  return from_eye;
}

void main() {
  vec2 rest = resting_place();
  vec3 point = vec3(rest.x, -eye_height, rest.y);
  // A smooth function that all levels share, and no finer than any of them.
  float spacing = 4 * max(length(point), 2.0) / CELLS;
  vec3 displacement = spindrift_displacement(rest, spacing);
  point += displacement;

  vec2 slope = vec2(0);
  for (int i = 0; i < min(int(spindrift_sea.x), 2); ++i) {
    float mip = log2(2 * spacing * spindrift_cascades[3 * i + 2].x);
    slope += textureLod(spindrift_slopes, spindrift_coordinates(i, rest), mip).xy;
  }
  facet = vec3(displacement.xz, (dot(point.xz, slope) - point.y) / max(length(point), near));
  gl_Position = to_clip * vec4(point, 1);
}
