// The light that leaves the sea's surface, from above and from below.

// Unpolarised, for a ray that meets the surface at this cosine from the air.
float fresnel(float cosine) {
  float inside = sqrt(water_index * water_index - 1 + cosine * cosine);
  float scaled = water_index * water_index * cosine;
  return 0.5 * (square((cosine - inside) / (cosine + inside)) +
                square((scaled - inside) / (scaled + inside)));
}

// Smith's: hidden facets for each one that shows, where slopes are Gaussian.
float masking(float cosine, float variance) {
  float steep = min(cosine * inversesqrt(2 * variance * max(1 - cosine * cosine, 1e-6)), 1.6);
  return max(1 - steep * (1.259 - 0.396 * steep), 0.0) / (steep * (3.535 + 2.181 * steep));
}

// A draw from the hidden slopes, of variance 1, which changes every pixel or two and stays with the
// water. It breaks a smooth highlight into glints.
vec2 hidden_tilt(Facet facet) {
  float octave = log2((QUALITY > 1 ? 1.5 : 1.1) * facet.width);
  vec2 sum = vec2(0);
  for (int n = 0; n < (QUALITY > 0 ? 2 : 1); ++n) {
    float period = 512 * exp2(floor(octave) + n);
    vec2 place = (facet.rest + (period > near_period ? far_anchor : near_anchor)) / period;
    float share = QUALITY > 0 ? abs(1 - n - fract(octave)) : 1;
    sum += sqrt(share) * (textureLod(lace, place, 0).ba - 0.5);
  }
  return 5.2 * sum;
}

// The sun in the facets that are too small to see (Ross, Dion and Potvin 2005).
float glitter(Facet facet, vec3 normal) {
  vec3 halfway = normalize(facet.to_eye + sun_direction + vec3(0, 1e-5, 0));
  float up = max(halfway.y, 0.05);
  vec2 wanted = halfway.xz / up - normal.xz / normal.y;
  vec2 tilt = vec2(dot(wanted, facet.ahead), dot(wanted, vec2(-facet.ahead.y, facet.ahead.x)));
  float drawn = mix(0.8, 0.25, smoothstep(0.3, 4.0, facet.width));
  tilt -= hidden_tilt(facet) * sqrt(drawn * facet.surface.variance);
  vec2 variance = (1 - drawn) * facet.surface.variance + 4e-5;
  float share = exp(-0.5 * dot(tilt, tilt / variance)) / (2 * pi * sqrt(variance.x * variance.y));
  float facing = max(dot(normal, facet.to_eye), 0.01);
  float sunny = max(dot(normal, sun_direction), 0.01);
  float hidden =
      1 + masking(facing, facet.surface.variance.x) + masking(sunny, facet.surface.variance.x);
  return fresnel(saturate(dot(halfway, facet.to_eye))) * share /
         (4 * facing * hidden * square(up * up));
}

// The mean direction in which those facets mirror the sky, and their mean reflectance. Three of
// them stand for all, each weighted by the area that it turns to the eye.
vec4 mirror(Facet facet, vec3 normal) {
  vec3 lean = 1.22 * sqrt(facet.surface.variance.x) * vec3(facet.ahead.x, 0, facet.ahead.y);
  vec4 sum = vec4(0);
  float area = 0;
  for (int n = -1; n <= 1; ++n) {
    vec3 tilted = normalize(normal + n * lean);
    float facing = saturate(dot(tilted, facet.to_eye));
    vec3 mirrored = 2 * facing * tilted - facet.to_eye;
    // A ray that goes down meets the next wave, and part of it comes back up.
    float escapes = mix(0.45, 1.0, smoothstep(-0.12, 0.04, mirrored.y));
    sum += (facing + 1e-4) * fresnel(facing) * escapes *
           vec4(mirrored.x, abs(mirrored.y), mirrored.z, 1);
    area += facing + 1e-4;
  }
  return vec4(normalize(sum.xyz + vec3(0, 1e-9, 0)), sum.w / area);
}

// Light that was scattered under the surface. Crests are thin, so light from behind gets through
// them, on a path too short to lose its green.
vec3 body_light(Facet facet, vec3 normal, float sun) {
  float height = (facet.point.y + eye_height) / (wave_height + 0.3);
  float crest = smoothstep(-0.25, 0.75, height + 0.35 * (1 - facet.surface.jacobian));
  float face = saturate(0.25 - 2.2 * dot(normal.xz, facet.ahead));
  float behind = saturate(0.5 + 0.5 * dot(facet.ahead, sun_direction.xz));
  vec3 passing = sun * light.sun * (0.02 + 0.3 * behind * behind * behind) + 0.6 * light.sky;
  vec3 tint = mix(water_colour, water_colour.g * vec3(0.2, 1.25, 1.15), 0.85);
  float level = square(1 - abs(facet.to_eye.y));
  vec3 body = water_colour * mix(light.sky, light.in_water, 0.3 + 0.7 * sun) *
              (1 + 0.9 * dot(normal.xz, sun_direction.xz) * (1 - light.overcast));
  if (BED != 0 && bed_depth > 0) {
    vec3 down = refract(-facet.to_eye, normal, 1 / water_index);
    float way = max(bed_depth + facet.point.y + eye_height, 0.0) / max(-down.y, 0.3);
    vec3 bed = facet.point + down * way;
    body = mix(body, 0.55 * sea_bed(bed.xz, facet.width) * caustic(bed, 0.06 + 2 * facet.width),
               exp(-water_extinction * way));
  }
  return body + 3.6 * tint * passing * crest * crest * face * level / (1 + facet.range / 200);
}

// A normal that faces away is turned until the eye just sees it, or it would be a black speck.
vec3 towards_eye(vec3 normal, vec3 to_eye) {
  return normalize(normal + to_eye * max(0.01 - dot(normal, to_eye), 0.0));
}

// `below` is what shows through the surface and `beside` what it mirrors, other than sea and sky,
// each multiplied by its alpha.
vec3 sea_from_above(Facet facet, vec4 below, vec4 beside, float more_foam) {
  vec3 normal = towards_eye(facet.surface.normal, facet.to_eye);
  normal.y = max(normal.y, 0.05);
  float sun = MODELS != 0 && QUALITY > 0 ? sun_reaching(facet.point) : 1;
  float foam = min(foam_amount(facet) + more_foam, 1.0);

  vec3 body = body_light(facet, normal, sun) * (1 - below.a) + below.rgb;
  // Bubbles hang under foam and light the water.
  body += foam * light.in_water * foam * vec3(0.04, 0.17, 0.17);

  vec4 mirrored = mirror(facet, normal);
  float blur =
      spindrift_level(textureSize(dome, 0).x * (0.002 + 0.55 * sqrt(facet.surface.variance.y)));
  vec3 sky = sky_at(mirrored.xyz, blur) * (1 - beside.a) + beside.rgb;
  vec3 water =
      mix(body, sky, mirrored.w) + light.sun * min(0.5 * sun * glitter(facet, normal), 30.0);

  vec2 cover = foam_cover(facet, foam);
  return mix(water, foam_light(normal, cover.y, sun), cover.x);
}

// The whole sky is squeezed into Snell's window. Outside it, the surface mirrors the deep.
vec3 sea_from_below(Facet facet) {
  vec3 normal = towards_eye(-facet.surface.normal, facet.to_eye);
  float facing = saturate(dot(normal, facet.to_eye));
  float leaving = 1 - water_index * water_index * (1 - facing * facing);
  float rough = sqrt(facet.surface.variance.x);
  float outside = sqrt(max(leaving, 0.0) + rough);
  float passes =
      (1 - fresnel(min(outside, 1.0))) * smoothstep(-1.0, 1.0, leaving / (0.02 + 2.5 * rough));
  vec3 out_there = normalize(water_index * (facing * normal - facet.to_eye) - outside * normal);
  float spread = 0.001 + rough * rough;
  vec3 sky = sky_at(out_there, 1.5) + light.sun *
                                          exp((dot(out_there, sun_direction) - 1) / spread) /
                                          (2 * pi * spread) * 0.3;
  vec3 water = mix(deep_glow(reflect(-facet.to_eye, normal), 0), square(water_index) * sky, passes);
  return mix(water, 0.35 * light.in_water, foam_cover(facet, facet.surface.foam).x);
}
