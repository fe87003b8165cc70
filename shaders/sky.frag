in vec3 ray;

out vec4 colour;

void main() {
  vec3 direction = normalize(ray);
  float from_sun = 1 - dot(direction, sun_direction);
  float disc = 1 - smoothstep(0.0, 2.5e-4, from_sun);
  colour = to_display(sky_radiance(direction) + 6 * disc * sun_colour);
}
