// The water that one sample sees.
struct Facet {
  vec3 point;
  vec3 to_eye;
  vec2 rest;
  float range;
  float width;  // Between the two sides.
  vec2 ahead;   // Level, and away from the eye.
  mat2 sides;   // Of the pixel on the water.
  float gust;   // About 1.
  SpindriftSurface surface;
};

Facet facet_at(vec3 point, vec4 stored) {
  Facet facet;
  facet.point = point;
  facet.range = length(point);
  facet.to_eye = -point / facet.range;
  facet.rest = point.xz - stored.xy;
  facet.ahead = normalize(point.xz + 1e-6);
  // Four shaded samples have less than a pixel each.
  float across = facet.range * pixel_angle * (QUALITY > 1 ? 0.7 : 1);
  // A face that the mesh shows edge on still has smaller waves that turn towards the eye.
  float along = across / (abs(stored.z) + 0.02);
  facet.sides = mat2(facet.ahead * along, vec2(-facet.ahead.y, facet.ahead.x) * across);
  facet.width = sqrt(across * along);

  // Wind comes in patches, which roughen the ripples and leave slicks between them.
  vec2 place = (far_anchor + facet.rest) / 2048;
  float gust =
      textureLod(weather, mat2(1, 0.375, -0.375, 1) * place, spindrift_level(facet.width / 8)).g;
  facet.gust = 0.78 + 0.44 * gust;
  // Spectra have nearly the same ripples in any wind, and the real sea does not.
  float ripples =
      real_slopes > 0 ? sqrt(clamp(real_slopes / (spindrift_sea.z + 1e-9), 0.2, 2.4)) : 1;
  facet.surface = spindrift_surface(facet.rest, facet.sides[0], facet.sides[1], facet.range,
                                    facet.gust * ripples);
  facet.surface.variance += 1.2e-4;
  return facet;
}
