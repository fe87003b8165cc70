// Fills the table that clear_sky() reads.
void main() {
  vec2 place = painted_place();
  float up = place.y * place.y;
  float along = 1 - 2 * place.x * place.x;
  float to_sun = up * sun_direction.y + along * sqrt(1 - up * up) * length(sun_direction.xz);
  float by_air = 3 * (1 + to_sun * to_sun) / (16 * pi);
  float by_aerosol = 0.55 * phase(to_sun, 0.3) + 0.12 * phase(to_sun, 0.88);
  // Light that was scattered before comes from all round, and mostly from the high blue air.
  vec3 again = sunlight_at(20, sun_direction.y + 0.02) * vec3(0.32, 0.6, 1) *
               (0.011 + 0.062 * saturate(sun_direction.y) / (0.45 + saturate(sun_direction.y)));

  const int steps = 24;
  float way = way_to_height(air_depth, up);
  vec3 light = vec3(0);
  vec3 through = vec3(1);
  for (int n = 0; n < steps; ++n) {
    float part = (n + 0.5) / steps;
    float gone = way * part * part * part;
    float height = height_along(0, up, gone);
    vec3 density = densities(height);
    vec3 air = rayleigh * density.x;
    vec3 dust = 0.95 * aerosol() * density.y;
    vec3 sun = sunlight_at(height, sun_direction.y + gone * to_sun / earth_radius);
    vec3 scattered = sun * (air * by_air + dust * by_aerosol) + again * (air + dust);
    vec3 lost = extinction(density);
    vec3 kept = exp(-lost * (3 * part * part * way / steps));
    light += through * scattered * (1 - kept) / lost;
    through *= kept;
  }
  imageStore(painted, painted_pixel(), vec4(light, 1));
}
