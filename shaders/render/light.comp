// Sums the sky into the few values that all shading shares, and picks the exposure.
layout(local_size_x = 1) in;
layout(std140, binding = 0) writeonly buffer Result { Light result; };

vec3 mean_clear_sky() {
  const int count = 32;
  vec3 sum = vec3(0);
  for (int n = 0; n < count; ++n) {
    // A spiral whose points are as dense as the cosine.
    float up = sqrt((n + 0.5) / count);
    sum += textureLod(air_table, sqrt(vec2(0.5 - 0.5 * cos(2.4 * n), up)), 0).rgb;
  }
  return sum / count;
}

void main() {
  float up = sun_direction.y;
  float overcast = max(smoothstep(0.6, 1.0, cloud_cover), 1 - through_fog(0.5));
  vec3 clear = mean_clear_sky();
  vec3 sun = sunlight_at(0, up);
  vec3 all = clear + sun * max(up, 0.0) / pi;
  vec3 grey = 0.4 * mix(all, luminance(all) * vec3(0.8, 1, 1.18), 0.8);
  vec3 sky = mix(mix(clear, 0.4 * all + 0.7 * clear, 0.6 * cloud_cover), grey, overcast);
  sun *= square(saturate(1 - 1.15 * overcast));

  // As an eye adapts: not quite fully, so that dusk and storms stay darker than noon.
  float metered = luminance(1.6 * sky + sun * (0.1 + 0.45 * max(up, 0.0)) / pi) + 1e-4;
  float exposure = brightness * 0.95 / metered * pow(metered / 20, 0.16) * (1 + 0.35 * overcast);

  vec2 rest = spindrift_rest(vec2(0), 0.03);
  float height = spindrift_displacement(rest, 0.03).y - eye_height;
  vec3 normal = spindrift_surface(rest, vec2(0.2, 0), vec2(0, 0.2)).normal;
  // It also closes a little towards a bright part of the sky, and opens under water.
  vec3 ahead = normalize(mat3(to_ray) * vec3(picture_size / 2, 1));
  float facing = dot(ahead.xz, sun_direction.xz);
  float glare = luminance(
      textureLod(air_table, vec2(0.15 + 0.85 * sqrt(saturate(0.5 - 0.5 * facing)), 0.4), 0).rgb);
  float opening = pow(0.55 / (0.15 + mix(glare * exposure / brightness, 0.4, overcast)), 0.6);
  opening =
      mix(opening, inversesqrt(0.05 + 14 * luminance(water_colour)), smoothstep(0.0, 1.5, height));

  vec3 entering = sky + sun * max(up, 0.0) * (1 - pow(1 - saturate(up), 5) * 0.98) / pi;
  result =
      Light(sun * exposure, exposure, sky * exposure, overcast,
            sunlight_at(1.8, up + 0.004) * exposure, sunlight_at(8, up) * exposure,
            entering * exposure, vec4(-normal.x / normal.y, height, -normal.z / normal.y, opening));
}
