// One level of the mesh. Its uniforms are set by Clipmap::draw().
uniform int cells;
uniform float spacing;
uniform vec2 corner;  // From the anchor.
uniform vec2 eye_from_anchor;

// Where this vertex rests, in metres from the point under the eye. Towards the level's edge, odd
// vertices slide onto even ones, so that the edge is the next level's own (Strugar 2009).
vec2 clipmap_position() {
  ivec2 index = ivec2(gl_VertexID % (cells + 1), gl_VertexID / (cells + 1));
  precise vec2 point = corner + spacing * vec2(index);
  vec2 away = abs(point - eye_from_anchor) / spacing;
  // Snapping brings the edge up to two cells nearer, and the hole's edge one cell farther.
  float slide = smoothstep(0.25 * cells + 2, 0.5 * cells - 3, max(away.x, away.y));
  precise vec2 slid = point - spacing * slide * vec2(index & 1);
  precise vec2 from_eye = slid - eye_from_anchor;
  return from_eye;
}

// The spacing of the mesh at a distance, as a smooth function that all levels share.
float clipmap_spacing(float distance) { return 4 * distance / cells; }
