// The look of foam, whose amount the simulation gives.

// The lace under a pixel. `turn` is a whole matrix, so that the pattern fits the anchor's period.
vec2 lace_at(Facet facet, mat2 turn, vec2 bend) {
  vec2 place = turn * (near_anchor + facet.rest) / near_period + bend;
#if SPINDRIFT_ISOTROPIC
  return textureLod(lace, place,
                    spindrift_level(0.6 * facet.width * length(turn[0]) * 512 / near_period))
      .rg;
#else
  mat2 sides = turn * facet.sides / near_period;
  return textureGrad(lace, place, sides[0], sides[1]).rg;
#endif
}

// A gale draws old foam out into lines along the wind. They fade from one fixed heading to the
// next, since lines that turned with the wind would sweep sideways far from the origin.
float streaks(Facet facet) {
  float sum = 0;
  for (int n = 0; n < 2; ++n) {
    vec2 heading = streak_frames[n].xy;
    vec2 place = vec2(dot(facet.rest, heading), dot(facet.rest, vec2(-heading.y, heading.x)));
    place = place / vec2(1024, 128) + streak_frames[n].zw + vec2(0, 0.09 * facet.gust);
    float line =
        textureLod(lace, place + 0.004 * facet.surface.normal.xz, spindrift_level(3 * facet.width))
            .r;
    sum += abs(1 - n - streak_blend) * line * line * line;
  }
  return streakiness * sum;
}

// How thick the foam lies. Smaller waves herd it into their crests.
float foam_amount(Facet facet) {
  float foam = facet.surface.foam;
  if (STREAKS != 0 && streakiness > 0) {
    foam += (1 - foam) * streaks(facet) * square(facet.gust);
  }
#if QUALITY > 0
  vec2 place = mat2(3, -1, 1, 3) * (far_anchor + facet.rest) / 512;
  foam *= 0.45 + 0.9 * textureLod(lace, place, spindrift_level(2 * facet.width)).r;
#endif
  return foam * clamp(0.65 + 1.9 * (1 - facet.surface.jacobian), 0.25, 1.4);
}

// The foam's opacity and its depth. As it ages, holes open in it until only a web is left.
vec2 foam_cover(Facet facet, float foam) {
  if (foam <= 0.004) {
    return vec2(0);
  }
  vec2 broad = lace_at(facet, mat2(2, 1, -1, 2), vec2(0));
  vec2 fine = lace_at(facet, mat2(7, -5, 5, 7), 0.03 * vec2(broad.g, -0.6 * broad.r));
#if QUALITY > 0
  fine.r = mix(fine.r, lace_at(facet, mat2(11, 29, -29, 11), 0.04 * fine.gg).r, 0.42);
#endif
  float depth = mix(broad.r, fine.r, 0.66) - 0.84 + 0.7 * sqrt(foam);
  // Mip levels flatten the web, and the edge of what is left must be that much softer.
  float soft = 0.05 + 0.17 * smoothstep(0.03, 1.5, facet.width);
  depth = 0.5 * (depth + sqrt(depth * depth + soft * soft));
  return vec2((1 - exp(-depth * (1.2 + 9 * depth))) * saturate(4.5 * foam),
              saturate(1.5 * depth + 0.9 * (fine.r - 0.5)));
}

vec3 foam_light(vec3 normal, float depth, float sun) {
  float sunny = saturate((dot(normal, sun_direction) + 0.25) / 1.25);
  return mix(vec3(0.6, 0.72, 0.76), vec3(1), depth) *
         (light.sky * (0.3 + 0.9 * normal.y) + light.sun * sun * sunny / pi);
}
