// The light that leaves the sea's surface, from above and from below.
struct Facet {
  vec3 point;
  vec3 to_eye;
  vec2 rest;
  float range;
  float width;  // Of the pixel on the water.
  vec2 ahead;   // Level, and away from the eye.
  SpindriftSurface surface;
};

Facet facet_at(vec3 point, vec4 stored) {
  Facet facet;
  facet.point = point;
  facet.range = length(point);
  facet.to_eye = -point / facet.range;
  facet.rest = point.xz - stored.xy;
  facet.ahead = normalize(point.xz + 1e-6);
  float across = facet.range * pixel_angle;
  // A face that the mesh shows edge on still has smaller waves that turn towards the eye.
  float along = across / (abs(stored.z) + 0.02);
  facet.width = sqrt(across * along);

  // Wind comes in patches, which roughen the ripples and leave slicks between them.
  vec2 place = (far_anchor + facet.rest) / 2048;
  float gust = textureLod(weather, mat2(1, 0.375, -0.375, 1) * place, log2(facet.width / 8)).g;
  facet.surface = spindrift_surface(facet.rest, facet.ahead * along,
                                    vec2(-facet.ahead.y, facet.ahead.x) * across, facet.range,
                                    0.78 + 0.4 * gust);
  facet.surface.variance += 1.2e-4;
  return facet;
}

// Unpolarised, for a ray that meets the surface at this cosine from the air.
float fresnel(float cosine) {
  float inside = sqrt(water_index * water_index - 1 + cosine * cosine);
  float scaled = water_index * water_index * cosine;
  return 0.5 * (square((cosine - inside) / (cosine + inside)) + square((scaled - inside) / (scaled + inside)));
}

// Smith's: hidden facets for each one that shows, where slopes are Gaussian.
float masking(float cosine, float variance) {
  float steep = min(cosine * inversesqrt(2 * variance * max(1 - cosine * cosine, 1e-6)), 1.6);
  return max(1 - steep * (1.259 - 0.396 * steep), 0.0) / (steep * (3.535 + 2.181 * steep));
}

// The sun in the facets that are too small to see (Ross, Dion and Potvin 2005).
float glitter(Facet facet, vec3 normal) {
  vec3 halfway = normalize(facet.to_eye + sun_direction + vec3(0, 1e-5, 0));
  float up = max(halfway.y, 0.05);
  vec2 wanted = halfway.xz / up - normal.xz / normal.y;
  vec2 tilt = vec2(dot(wanted, facet.ahead), dot(wanted, vec2(-facet.ahead.y, facet.ahead.x)));
  vec2 variance = facet.surface.variance;
  float share = exp(-0.5 * dot(tilt, tilt / variance)) / (2 * pi * sqrt(variance.x * variance.y));
  float facing = max(dot(normal, facet.to_eye), 0.01);
  float sunny = max(dot(normal, sun_direction), 0.01);
  float hidden = 1 + masking(facing, variance.x) + masking(sunny, variance.x);
  return fresnel(saturate(dot(halfway, facet.to_eye))) * share / (4 * facing * hidden * square(up * up));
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
    sum += (facing + 1e-4) * fresnel(facing) * escapes * vec4(mirrored.x, abs(mirrored.y), mirrored.z, 1);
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
  vec3 tint = mix(water_colour, water_colour.g * vec3(0.25, 1.3, 1.0), 0.85);
  float level = square(1 - abs(facet.to_eye.y));
  vec3 body = water_colour * mix(light.sky, light.in_water, 0.3 + 0.7 * sun) *
              (1 + 0.9 * dot(normal.xz, sun_direction.xz) * (1 - light.overcast));
  if (bed_depth > 0) {
    vec3 down = refract(-facet.to_eye, normal, 1 / water_index);
    float way = max(bed_depth + facet.point.y + eye_height, 0.0) / max(-down.y, 0.3);
    vec3 bed = facet.point + down * way;
    body = mix(body, 0.55 * sea_bed(bed.xz) * caustic(bed, 0.06 + 2 * facet.width), exp(-water_extinction * way));
  }
  return body + 5 * tint * passing * crest * crest * face * level;
}

// The share of the pixel that foam covers, and the grain of its bubbles. As foam ages, holes open
// in it until only a web is left.
vec2 foam_cover(Facet facet, float foam) {
  if (foam <= 0.002) return vec2(0);
  vec2 place = (near_anchor + facet.rest) / near_period;
  float level = log2(facet.width * 512 / near_period);
  vec2 broad = textureLod(lace, mat2(5, 2, -2, 5) * place, level + 2.4).rg;
  vec2 fine = textureLod(lace, mat2(17, -9, 9, 17) * place + 0.03 * broad.yx, level + 4.3).rg;
  float web = mix(broad.r, fine.r, 0.4);
  float cover = foam * (0.35 + 0.65 * foam);
  float close = smoothstep(0.0, 0.3, web - 0.92 + 1.1 * cover) * saturate(8 * foam) * (0.55 + 0.45 * foam);
  // Mip levels flatten the web, so far foam goes by its mean.
  return vec2(mix(close, 0.9 * cover, smoothstep(-1.5, 1.5, level)), mix(broad.g, fine.g, 0.6));
}

vec3 foam_light(vec3 normal, float grain, float sun) {
  float sunny = saturate((dot(normal, sun_direction) + 0.25) / 1.25);
  return (0.68 + 0.24 * grain) * (light.sky * (0.6 + 0.5 * normal.y) + light.sun * sun * sunny / pi);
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
  float sun = sun_reaching(facet.point);
  float foam = min(facet.surface.foam + more_foam, 1.0);

  vec3 body = body_light(facet, normal, sun) * (1 - below.a) + below.rgb;
  // Bubbles hang under foam and light the water.
  body += foam * light.in_water * (0.025 + 0.13 * water_colour.ggg / (water_colour.g + 0.01) * vec3(0.15, 0.9, 0.85));

  vec4 mirrored = mirror(facet, normal);
  float blur = log2(textureSize(dome, 0).x * (0.012 + 0.5 * sqrt(facet.surface.variance.y)));
  vec3 sky = sky_at(mirrored.xyz, blur) * (1 - beside.a) + beside.rgb;
  vec3 water = mix(body, sky, mirrored.w) + light.sun * min(sun * glitter(facet, normal), 40.0);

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
  float passes = (1 - fresnel(min(outside, 1.0))) * smoothstep(-1.0, 1.0, leaving / (0.02 + 2.5 * rough));
  vec3 out_there = normalize(water_index * (facing * normal - facet.to_eye) - outside * normal);
  float spread = 0.001 + rough * rough;
  vec3 sky = sky_at(out_there, 1.5) +
             light.sun * exp((dot(out_there, sun_direction) - 1) / spread) / (2 * pi * spread) * 0.3;
  vec3 water = mix(deep_glow(reflect(-facet.to_eye, normal), 0), 1.3 * sky, passes);
  return mix(water, 0.35 * light.in_water, foam_cover(facet, facet.surface.foam).x);
}
