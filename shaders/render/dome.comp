// Fills a texture that dome_place() reads. Its corners repeat the horizon.
uniform vec4 thinning;

void main() {
  vec2 place = 2 * painted_place() - 1;
  place /= max(length(place), 1.0);
  float radius = dot(place, place);
  vec3 direction = vec3(2 * place.x, max(1 - radius, 0.0), 2 * place.y) / (1 + radius);
  vec4 sky = cloudy_sky(direction, 0.5);
  // Ripples mirror a cloud as a scatter of flecks, which its whole light would turn to mud.
  sky.rgb = mix(sky.rgb, air_light(direction),
                thinning.x * (1 - light.overcast) * through_fog(direction.y));
  imageStore(painted, painted_pixel(), min(sky, 6e4));
}
