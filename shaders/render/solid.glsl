// The light on the host's meshes, and their shadows.
float sun_reaching(vec3 point) {
  const int taps = QUALITY > 0 ? 4 : 1;
  float lit = 1;
  for (int n = 0; n < (QUALITY > 0 ? shadow_count : 1); ++n) {
    vec3 at = (to_shadow[n] * vec4(point, 1)).xyz;
    if (n >= shadow_count || max(abs(at.x), abs(at.y)) >= 1) {
      continue;
    }
    vec2 texel = 0.7 / textureSize(shadows, 0).xy;
    float sum = 0;
    for (int tap = 0; tap < taps; ++tap) {
      vec2 place = 0.5 + 0.5 * at.xy + texel * vec2(2 * (tap & 1) - 1, (tap & 2) - 1);
      sum += textureGrad(shadows, vec4(place, n, max(at.z, 0.0) + (QUALITY > 0 ? 0.003 : 0.008)),
                         vec2(0), vec2(0));
    }
    // Far behind its caster, a shadow has blurred away.
    lit = min(lit, mix(sum / taps, 1.0, saturate(-at.z / 4)));
  }
  return lit;
}

// `surface` is the reflectance and the roughness, and `sun` the share of the sun that arrives.
vec3 light_solid(vec4 surface, float glow, vec3 normal, vec3 to_eye, float sun) {
  float sunny = sun * saturate(dot(normal, sun_direction));
  vec3 from_sea = water_colour * light.in_water + 0.2 * light.sky;
  vec3 around = sky_at(normalize(vec3(normal.x, abs(normal.y) + 0.5, normal.z)), 5);
  vec3 diffuse =
      mix(from_sea, mix(around, light.sky, 0.5), 0.5 + 0.5 * normal.y) + light.sun * sunny / pi;

  // Trowbridge and Reitz's facets, with Kelemen's masking.
  float spread = square(mix(0.2, 1.0, surface.a));
  vec3 halfway = normalize(to_eye + sun_direction + 1e-6);
  float facets = square(spread / (square(dot(normal, halfway)) * (spread * spread - 1) + 1)) / pi;
  float gloss = 0.04 * facets / (4 * max(square(dot(to_eye, halfway)), 0.05));
  vec3 mirrored = reflect(-to_eye, normal);
  vec3 seen = mix(from_sea, sky_at(mirrored, 1 + 5 * surface.a), smoothstep(-0.3, 0.1, mirrored.y));
  float fresnel = 0.04 + 0.7 * square(1 - surface.a) * pow(1 - saturate(dot(normal, to_eye)), 5);
  return mix(surface.rgb * diffuse, seen, fresnel) + light.sun * sunny * gloss +
         12 * glow * surface.rgb;
}
