// Shrinks the picture into the corner of the glare's own, and leaves the rest black.
layout(binding = 17) uniform sampler2D picture;
uniform vec4 fitted;  // The share of the glare's picture that is used, and reads along each axis.

void main() {
  vec2 place = painted_place() / fitted.xy;
  vec2 texel = 1 / (imageSize(painted) * fitted.xy);
  vec3 sum = vec3(0);
  int reads = max(place.x, place.y) < 1 ? int(fitted.z) : 0;
  for (int n = 0; n < reads * reads; ++n) {
    sum +=
        textureLod(picture, place + texel * ((vec2(n % reads, n / reads) + 0.5) / reads - 0.5), 0)
            .rgb;
  }
  imageStore(painted, painted_pixel(), vec4(sum / square(fitted.z), 1));
}
