// Lights each pixel from what the sea and the meshes stored in their layers.
#if SAMPLES > 1
#define Stored sampler2DMS
#else
#define Stored sampler2D
#endif
layout(binding = 12) uniform Stored sea_depths;
layout(binding = 13) uniform Stored sea_facets;
layout(binding = 14) uniform Stored model_depths;
layout(binding = 15) uniform Stored model_surfaces;
layout(binding = 16) uniform Stored model_normals;
layout(binding = 1, r32f) uniform writeonly image2D depths;

vec3 ray_through(ivec2 pixel, int n) { return mat3(to_ray) * vec3(pixel + sample_places[n].xy, 1); }

float model_depth(ivec2 pixel, int n) {
  return MODELS != 0 && has_models ? texelFetch(model_depths, pixel, n).r : 0;
}

vec3 model_light(ivec2 pixel, int n, vec3 point) {
  vec4 surface = texelFetch(model_surfaces, pixel, n);
  vec4 normal = texelFetch(model_normals, pixel, n);
  float sun = sun_reaching(point + 0.04 * normal.xyz);
  return light_solid(vec4(surface.rgb * surface.rgb, surface.a), normal.w, normal.xyz,
                     -normalize(point), sun);
}

vec3 sky_light(vec3 direction, float jitter) {
  vec3 level = normalize(vec3(direction.x, max(direction.y, 1e-5), direction.z));
#if QUALITY > 1
  vec4 sky = cloudy_sky(level, jitter);
#else
  vec4 sky = textureLod(backdrop, dome_place(level), 0);
#endif
  // Half as wide again as the real one, as it looks to the eye, and dimmer to spare the glare.
  const float radius = 0.007;
  float disc = saturate((radius - length(direction - sun_direction)) / pixel_angle + 0.5);
  return sky.rgb + light.sun * (500 * disc * sky.a * sky.a * step(0, direction.y));
}

vec3 sea_light(Facet facet, ivec2 pixel, int n, float depth) {
  vec4 below = vec4(0);
  vec4 beside = vec4(0);
  float foam = 0;
#if MODELS
  vec2 tilt = (to_clip * vec4(facet.surface.normal * vec3(1, 0, 1), 0)).xy;
  vec2 aside = vec2(tilt.x, 2 * dot(facet.surface.normal.xz, facet.ahead));
  vec2 place = (pixel + 0.5) / picture_size;
  if (has_models) {
    beside = textureLod(reflections, place + aside * min(1.3 / facet.range, 0.09), 0) /
             (1 + 18 * facet.surface.variance.x);
  }

  float behind = model_depth(pixel, n);
  if (behind > 0) {
    float gap = facet.range * (depth / behind - 1);
    foam = 0.75 * saturate(1 - gap * (0.3 + abs(facet.to_eye.y)) / 0.14);
    ivec2 bent = pixel + ivec2(tilt * picture_size * 0.2 * min(gap, 1.0) / facet.range);
    bent = clamp(bent, ivec2(0), ivec2(picture_size) - 1);
    float there = model_depth(bent, n);
    if (there > 0 && there < depth) {
      // At a low angle the true ray would dive under the mesh.
      vec3 kept = exp(-gap * (water_extinction * 1.5 + 1.2 * square(1 - abs(facet.to_eye.y))));
      vec3 root = texelFetch(model_surfaces, bent, n).rgb;
      float upward = 0.6 + 0.4 * texelFetch(model_normals, bent, n).y;
      below = 0.55 * vec4(kept * root * root * upward * light.in_water, kept.g);
    }
  }
#endif
  return sea_from_above(facet, below, beside, foam);
}

vec3 sample_light(ivec2 pixel, int n, float sea, float model) {
  vec3 ray = ray_through(pixel, n);
  vec3 direction = normalize(ray);
  float jitter = fract(dither(pixel) + float(n) / SAMPLES);
  vec4 stored = texelFetch(sea_facets, pixel, n);
#if DIVING
  // Close to the surface, the side of it that the ray meets tells where the ray starts.
  float under = dot(light.eye_water.xyz, vec3(ray.x * near, 1, ray.z * near)) - ray.y * near;
  bool wet = abs(under) > 0.15 ? under > 0 : sea > 0 ? stored.w == 0 : direction.y < 0;
#else
  const bool wet = false;
#endif

  float depth = max(sea, model);
  float range = depth > 0 ? length(ray) * near / depth : 1e9;
  vec3 colour = vec3(0);
  if (MODELS != 0 && model > sea) {
    colour = model_light(pixel, n, direction * range);
    if (wet) {
      colour *= daylight_at(-direction.y * range - eye_height);
    }
  } else if (SEA != 0 && (SKY == 0 || sea > 0)) {
    Facet facet = facet_at(direction * range, stored);
    colour = wet ? sea_from_below(facet) : sea_light(facet, pixel, n, sea);
    // The meniscus, where the surface meets the lens.
    colour *= 1 - 0.6 * smoothstep(0.93, 1.0, sea);
  } else if (!wet) {
    return sky_light(direction, jitter);
  }
  return wet ? through_water(colour, direction, range, jitter)
             : through_air(colour, direction, range);
}

void main() {
  ivec2 pixel = painted_pixel();
  if (any(greaterThanEqual(pixel, ivec2(picture_size)))) {
    return;
  }
  vec3 sum = vec3(0);
  vec3 colour;
  vec2 shaded = vec2(-1);
  float total = 0;
  float nearest = 0;
  for (int n = 0; n < SAMPLES; ++n) {
    vec2 depth = vec2(texelFetch(sea_depths, pixel, n).r, model_depth(pixel, n));
    if ((QUALITY > 1 && depth != vec2(0)) || any(greaterThan(abs(depth - shaded), 0.01 * depth))) {
      colour = sample_light(pixel, n, depth.x, depth.y);
      shaded = depth;
    }
    sum += colour;
    total += max(depth.x, depth.y);
    nearest = max(nearest, max(depth.x, depth.y));
  }
  imageStore(painted, pixel, vec4(min(sum * light.eye_water.w / SAMPLES, 6e4), 1));
  // On one surface, the samples' mean is the depth at the pixel's centre.
  imageStore(depths, pixel, vec4(total > 0.9 * SAMPLES * nearest ? total / SAMPLES : nearest));
}
