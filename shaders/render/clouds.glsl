// The sky with its clouds: a marched layer of cumulus under a sheet of cirrus. In kilometres.
const float cloud_base = 1.1;
const float cloud_depth = 1.2;
const float cloud_period = 48;
const float cloud_extinction = 22;

// How tall a heap stands here, as a share of the layer.
float heap(vec2 place, float cover) {
  return (textureLod(weather, place / cloud_period, 0).r - 1 + cover) / (0.25 + 0.75 * cover);
}

// Positive in a cloud, and falling with the distance outside one. `point` is (x, share of the
// layer's depth, z).
float inside_cloud(vec3 point, float cover, bool fine) {
  float room = heap(point.xz, cover) - point.y * (0.4 + 0.6 * point.y);
  if (room <= 0) {
    return room - 0.1;
  }
  vec3 at = vec3(point.x, point.y * cloud_depth, point.z) / 3;
  float hollow = 1 - textureLod(billows, at, 0).r;
  if (fine) {
    hollow = mix(hollow, 1 - textureLod(billows, at.zxy * 4 + 0.15 * hollow, 0).r, 0.36);
  }
#if QUALITY > 0
  if (fine) {
    hollow += 0.2 * (0.5 - textureLod(billows, at.yzx * 13 + 0.3 * hollow, 0).r);
  }
#endif
  float foot = max(0.12 - point.y, 0.0);
  return room - 0.01 - 0.46 * hollow - 45 * foot * foot * (0.3 + hollow);
}

float cloud_density(float inside) { return smoothstep(0.0, 0.26, inside); }

// A closed sky is brightest overhead (Moon and Spencer 1942).
vec3 grey_sky(vec3 direction) { return light.sky * (0.4 + 0.9 * direction.y); }

// The clear sky, greyed where clouds or fog keep the sun from the air.
vec3 air_light(vec3 direction) {
  return mix(clear_sky(direction) * light.exposure, grey_sky(direction), light.overcast);
}

vec4 cirrus(vec3 direction, float to_sun) {
  float way = way_to_height(8, direction.y);
  vec2 place = (direction.xz * way + cloud_anchor) / cloud_period;
  float sheet = textureLod(weather, place / 4, 0).g;
  vec2 combed = mat2(1, -3, 1, 4) * place / 4 + 0.06 * sheet;
  float wisps = 0.6 * textureLod(weather, combed, 0).g + 0.4 * textureLod(weather, 3 * combed, 0).r;
  float cover = smoothstep(0.0, 0.3, cloud_cover) * square(saturate(sheet * wisps * 1.4 - 0.25));
  vec3 lit = light.sky + light.sun_at_cirrus * (0.09 + 0.25 * phase(to_sun, 0.65));
  return vec4(lit, 0.5 * cover * exp(-way / 110) * (1 - light.overcast));
}

// Radiance, and the share of the sun's disc that shows. `jitter` from 0 to 1 shifts the steps.
vec4 cloudy_sky(vec3 direction, float jitter) {
  float to_sun = dot(direction, sun_direction);
  vec3 air = air_light(direction);
  vec4 high = cirrus(direction, to_sun);
  vec3 behind = mix(air, high.rgb, high.a);

  // Until the sky closes, clouds part round the sun, since the sea is lit as if they did.
  float parting = mix(1 - exp(45 * (to_sun - 1)), 1.0, light.overcast);
  float cover = cloud_cover * (0.92 + 0.42 * light.overcast) * parting;
  float way = way_to_height(cloud_base, direction.y);
  float leave =
      cloud_cover > 0 ? min(way_to_height(cloud_base + cloud_depth, direction.y), 70.0) : 0;
  float least = (0.022 + 0.003 * way) * (QUALITY > 0 ? 1 : 1.5);
  way += least * jitter;
  vec3 sunward = sun_direction / vec3(1, cloud_depth, 1);
  float forward = phase(to_sun, 0.7);
  vec3 sun = light.sun_at_clouds * square(1 - 0.9 * light.overcast);

  vec3 grey = grey_sky(direction);

  vec3 gathered = vec3(0);
  float through = 1;
  float middle = 0;
  for (int n = 0; n < 96 && way < leave && through > 0.02; ++n) {
    vec2 place = direction.xz * way + cloud_anchor;
    vec3 point =
        vec3(place.x, (height_along(0, direction.y, way) - cloud_base) / cloud_depth, place.y);
    float inside = inside_cloud(point, cover, true);
    float stride = max(least, -0.4 * inside);
    way += stride;
    float density = cloud_density(inside);
    if (density <= 0) {
      continue;
    }
    float shade = cloud_extinction *
                  (0.02 * density +
                   0.14 * cloud_density(inside_cloud(point + 0.09 * sunward, cover, QUALITY > 1)) +
                   0.4 * cloud_density(inside_cloud(point + 0.36 * sunward, cover, false)));
    // Light that is scattered many times goes deeper, and forgets its direction.
    float sunlit = (0.06 + 0.35 * forward) * exp(-shade) + 0.19 / square(1 + 0.24 * shade);
    float above = max(heap(place, cover) - point.y, 0.0);
    vec3 ambient = mix(light.sky * (0.5 + 0.6 * exp(-2.5 * above)),
                       grey * (0.2 + 2.8 * exp(-2.6 * above)), light.overcast);
    float stopped = through * (1 - exp(-cloud_extinction * density * stride));
    gathered += stopped * (sun * sunlit + ambient);
    middle += stopped * way;
    through -= stopped;
  }
  float opacity = saturate((1 - through) / 0.98);
  float solid = max(1 - through, 1e-4);
  vec3 clear = exp(-middle / solid * (0.8 * rayleigh + 0.35 * aerosol() + 0.012));
  vec3 sky = mix(behind, mix(air, gathered / solid, clear), opacity);
  float fog = through_fog(direction.y);
  return vec4(mix(grey_sky(direction), sky, fog), (1 - opacity) * fog);
}
