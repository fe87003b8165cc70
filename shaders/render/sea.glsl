// Samples a Spindrift ocean and its wake, in any stage of a GLSL 3.30 or newer program.
// SeaSampler::bind() sets the uniforms. Places are (x, z) in metres from the origin given to it.
// A point of water that rests at `rest` is drawn at rest + spindrift_displacement(rest, ...).

// 0 takes the fewest reads. 1 adds anisotropic filtering. 2 adds bicubic filtering close up.
#ifndef SPINDRIFT_DETAIL
#define SPINDRIFT_DETAIL 1
#endif
// For drivers whose anisotropic filtering is missing or slow.
#ifndef SPINDRIFT_ISOTROPIC
#define SPINDRIFT_ISOTROPIC (SPINDRIFT_DETAIL == 0)
#endif
// A program that knows these can say so, which spares a software renderer some work.
#ifndef SPINDRIFT_CASCADES
#define SPINDRIFT_CASCADES int(spindrift_sea.x)
#endif
#ifndef SPINDRIFT_WAKE
#define SPINDRIFT_WAKE 1
#endif

uniform sampler2DArray spindrift_displacements;
uniform sampler2DArray spindrift_slopes;
uniform sampler2DArray spindrift_foams;
uniform sampler2DArray spindrift_wake;
// Three for each cascade, from the longest waves to the shortest:
//   texture coordinates at the origin; tiles a metre; layer
//   longest wave; 1 / the octaves that hold its slopes; variance of its slopes; weight of its foam
//   texels a metre; how far gusts roughen it; octaves at its long end that are left out; unused
uniform vec4 spindrift_cascades[24];
// Cascades; blend of the foam's two ticks; variance of all slopes; Jacobian under which crests
// break.
uniform vec4 spindrift_sea;
// The cells of spindrift_copy() in a tile, and its strength. Both are 1 unless the tiles have just
// changed.
uniform vec4 spindrift_copies;
// Texture coordinates at the origin, and the centre; then 1 / side (0 without a wake), texels a
// metre.
uniform vec4 spindrift_patch[2];

struct SpindriftSurface {
  vec3 normal;
  float jacobian;  // 1 on flat water, and 0 where a crest folds over.
  float foam;      // 1 is a fresh whitecap, and small values are old lace.
  vec2 variance;   // Of the slopes that filtering hid: along the footprint's long side, and across.
};

// The mip level for a width in texels. With the fewest reads it blends two levels only part of the
// way, since a software renderer reads just one at a whole number.
float spindrift_level(float texels) {
  float level = log2(texels);
#if SPINDRIFT_DETAIL == 0
  level = floor(level) + clamp(4.0 * fract(level) - 1.5, 0.0, 1.0);
#endif
  return level;
}

// Height, slope x, slope z and foam.
vec4 spindrift_wake_at(vec2 rest, float width) {
  vec2 away = abs(rest - spindrift_patch[0].zw) * spindrift_patch[1].x;
  if (SPINDRIFT_WAKE == 0 || spindrift_patch[1].x == 0.0 || max(away.x, away.y) >= 0.5) {
    return vec4(0);
  }
  vec3 at = vec3(spindrift_patch[0].xy + rest * spindrift_patch[1].x, 0);
  // Coarse levels would wrap the far side's waves round to this one.
  return textureLod(spindrift_wake, at, spindrift_level(width * spindrift_patch[1].y)) *
         min(25.0 - 50.0 * max(away.x, away.y), 1.0);
}

vec3 spindrift_coordinates(int cascade, vec2 rest) {
  vec4 tile = spindrift_cascades[3 * cascade];
  return vec3(tile.xy + rest * tile.z, tile.w);
}

// A Catmull-Rom spline from five linear reads, as the sum of its departures from the middle
// one along each axis.
vec3 spindrift_catmull_rom(vec3 at) {
  vec2 size = vec2(textureSize(spindrift_displacements, 0).xy);
  vec2 texel = at.xy * size - 0.5;
  vec2 t = fract(texel);
  vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t);
  vec2 after = -0.5 * t * t * (1.0 - t);
  vec2 inner = 1.0 - before - after;
  vec2 first = (texel - t + 0.5) / size;
  vec2 middle = first + t * (0.5 + t * (2.0 - 1.5 * t)) / (inner * size);
  vec2 low = first - 1.0 / size;
  vec2 high = first + 2.0 / size;
  vec3 centre = textureLod(spindrift_displacements, vec3(middle, at.z), 0.0).xyz;
  return centre +
         before.x *
             (textureLod(spindrift_displacements, vec3(low.x, middle.y, at.z), 0.0).xyz - centre) +
         after.x *
             (textureLod(spindrift_displacements, vec3(high.x, middle.y, at.z), 0.0).xyz - centre) +
         before.y *
             (textureLod(spindrift_displacements, vec3(middle.x, low.y, at.z), 0.0).xyz - centre) +
         after.y *
             (textureLod(spindrift_displacements, vec3(middle.x, high.y, at.z), 0.0).xyz - centre);
}

// Waves too short for a mesh with this spacing in metres are left out, since they would crawl.
vec3 spindrift_displacement(vec2 rest, float spacing) {
  spacing = max(spacing, 1e-6);
  vec3 sum = vec3(0, spindrift_wake_at(rest, spacing).x, 0);
  for (int i = 0; i < SPINDRIFT_CASCADES; ++i) {
    float kept = min(spindrift_cascades[3 * i + 1].x / spacing - 1.0, 1.0);
    if (kept <= 0.0) {
      break;
    }
    float level = log2(spacing * spindrift_cascades[3 * i + 2].x);
    vec3 at = spindrift_coordinates(i, rest);
    vec3 moved = textureLod(spindrift_displacements, at, level).xyz;
    // The highest waves may be only six texels long, and linear filtering would flatten them.
    if (i == 0 && level < 1.0) {
      moved = mix(spindrift_catmull_rom(at), moved, max(level, 0.0));
    }
    sum += kept * moved;
  }
  return sum;
}

// Where the water rests that is drawn above or below `place`.
vec2 spindrift_rest(vec2 place, float spacing) {
  vec2 rest = place;
  for (int n = 0; n < 12; ++n) {
    rest += 0.8 * (place - rest - spindrift_displacement(rest, spacing).xz);
  }
  return rest;
}

// A cubic B-spline from four linear reads (Sigg and Hadwiger 2005).
vec4 spindrift_cubic(sampler2DArray field, vec3 at) {
  vec2 size = vec2(textureSize(field, 0).xy);
  vec2 texel = at.xy * size - 0.5;
  vec2 t = fract(texel);
  vec2 s = 1.0 - t;
  vec2 upper = (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0;
  vec2 low = (texel - t + 0.5 - s * s * s / (6.0 - 6.0 * upper)) / size;
  vec2 high = (texel - t + 1.5 + t * t * t / (6.0 * upper)) / size;
  return mix(mix(textureLod(field, vec3(low, at.z), 0.0),
                 textureLod(field, vec3(high.x, low.y, at.z), 0.0), upper.x),
             mix(textureLod(field, vec3(low.x, high.y, at.z), 0.0),
                 textureLod(field, vec3(high, at.z), 0.0), upper.x),
             upper.y);
}

// `sides` are the footprint's two in tiles, and `level` the mip level for its width.
vec4 spindrift_filtered(sampler2DArray field, vec3 at, vec4 sides, float level) {
#if SPINDRIFT_ISOTROPIC
  vec4 value = textureLod(field, at, level);
#else
  vec4 value = textureGrad(field, at, sides.xy, sides.zw);
#endif
#if SPINDRIFT_DETAIL > 1
  if (level < 0.0) {
    value = mix(value, spindrift_cubic(field, at), min(-level, 1.0));
  }
#endif
  return value;
}

// Much like a sine of so many turns, and cheaper.
vec2 spindrift_sway(vec2 turns) {
  vec2 saw = 2.0 * fract(turns) - 1.0;
  return 4.0 * saw * (abs(saw) - 1.0);
}

// Which shifted copy of a tile is shown. It changes about once a tile, along winding lines, and
// repeats after the 64 tiles within which the coordinates start.
float spindrift_copy(vec2 tiles) {
  vec2 bend = spindrift_sway(tiles * (mat2(-7, 17, 19, 6) / 64.0));
  return dot(spindrift_sway(tiles * (mat2(11, 5, -4, 13) / 64.0) + 0.22 * bend), vec2(1.7));
}

// The surface in a pixel whose footprint has the sides `dx` and `dy`: dFdx(rest) and dFdy(rest).
// Where the eye's `range` in metres lets it see a tile many times, shifted copies of the tile hide
// the repeats; 0 gives the true surface. `gust` scales the ripples, and 1 is as simulated.
SpindriftSurface spindrift_surface(vec2 rest, vec2 dx, vec2 dy, float range, float gust) {
  float longer = max(max(length(dx), length(dy)), 1e-6);
  float shorter = max(min(length(dx), length(dy)), longer / 16.0);
#if SPINDRIFT_ISOTROPIC
  // Between the sides: sharp, at the price of some sparkle.
  float width = sqrt(longer * shorter);
  vec2 blur = vec2(width);
#else
  float width = shorter;
  vec2 blur = vec2(longer, sqrt(longer * shorter));
#endif
  vec2 finest = log2(3.0 * blur);
  vec4 wake = spindrift_wake_at(rest, sqrt(longer * shorter));
  vec4 slope = vec4(wake.yz, 0, 0);
  float shear = 0.0;
  float foam = 0.0;
  vec2 hidden = vec2(spindrift_sea.z);
  for (int i = 0; i < SPINDRIFT_CASCADES; ++i) {
    vec4 band = spindrift_cascades[3 * i + 1];
    vec4 grid = spindrift_cascades[3 * i + 2];
    float shown = min(band.x / width - 1.0, 1.0);
    if (SPINDRIFT_DETAIL > 0 && shown <= 0.0 && band.w == 0.0) {
      break;
    }
    shown = max(shown, 0.0);
    // Each octave of a band holds about an equal share of its slopes.
    vec2 kept = clamp((log2(band.x) - grid.z - finest) * band.y, 0.0, 1.0);
    hidden -= band.z * kept;

    // Short waves break on the crests of longer ones.
    float riding = i == 0 ? 1.0 : clamp(0.55 - 7.0 * (slope.z + slope.w), 0.0, 1.3);

    float tiles = spindrift_cascades[3 * i].z;
    vec3 at = spindrift_coordinates(i, rest);
    vec4 sides = vec4(dx, dy) * tiles;
    float level = spindrift_level(width * grid.x);
    float copy = spindrift_copy(at.xy * spindrift_copies.x) * spindrift_copies.y *
                 smoothstep(0.6, 2.0, range * tiles * spindrift_copies.x);
#if SPINDRIFT_DETAIL == 0
    copy = round(copy);
    const float next = 0.0;
#else
    float next = smoothstep(0.3, 0.7, fract(copy));
#endif
    for (int n = next < 1.0 ? 0 : 1; n < (next > 0.0 ? 2 : 1); ++n) {
      vec2 shift = fract((floor(copy) + float(n)) * vec2(0.75488, 0.56984));
      vec3 shifted = at + vec3(shift / spindrift_copies.x, 0);
      float share = n == 0 ? 1.0 - next : next;
      // Unrelated waves add by their variances.
      float weight = sqrt(share) * shown * mix(1.0, gust, grid.y);
      slope += weight * spindrift_filtered(spindrift_slopes, shifted, sides, level);
#if SPINDRIFT_DETAIL > 0
      shear += weight * textureLod(spindrift_displacements, shifted, log2(blur.y * grid.x)).w;
#endif
      if (SPINDRIFT_DETAIL > 0 ? band.w > 0.0 : i < 2) {
        vec2 ticks = spindrift_filtered(spindrift_foams, shifted, sides, level).xy;
        foam += share * band.w * riding * mix(ticks.x, ticks.y, spindrift_sea.y);
      }
    }
  }

  SpindriftSurface surface;
  // The cross product of the displaced surface's tangents. Its height is the Jacobian, which is
  // held positive where a crest folds over.
  vec3 normal = cross(vec3(shear, slope.y, 1.0 + slope.w), vec3(1.0 + slope.z, slope.x, shear));
  surface.jacobian = normal.y;
  surface.normal = normalize(vec3(normal.x, max(normal.y, 0.25), normal.z));
  float breaking = clamp(3.0 * (spindrift_sea.w - normal.y), 0.0, 1.0);
  surface.foam = min(max(foam + wake.w, breaking), 1.0);
  surface.variance = 0.5 * gust * gust * max(hidden, 0.0);
  return surface;
}

SpindriftSurface spindrift_surface(vec2 rest, vec2 dx, vec2 dy) {
  return spindrift_surface(rest, dx, dy, 0.0, 1.0);
}
