layout(binding = 0) uniform sampler2D picture;
uniform vec2 pixel;  // Its size on the picture.

layout(location = 0) in vec2 point;
out vec4 colour;

// The mean of what the pixel covers. Mip levels would have to be made again for each result.
vec4 covered() {
  vec2 size = vec2(textureSize(picture, 0));
  float texels = pixel.x * size.x;
  // Seen from close by, texels are squares.
  vec2 centre = texels < 0.34 ? (floor(point * size) + 0.5) / size : point;
  float taps = clamp(ceil(texels - 0.5), 1.0, 4.0);
  vec4 sum = vec4(0.0);
  for (float y = 0.5; y < taps; ++y) {
    for (float x = 0.5; x < taps; ++x) {
      sum += textureLod(picture, centre + (vec2(x, y) / taps - 0.5) * pixel, 0.0);
    }
  }
  return mix(clamp(sum / (taps * taps), 0.0, 1e30), vec4(0.0), isnan(sum));
}

vec4 within_picture(vec3 shown) {
  return vec4(point == clamp(point, 0.0, 1.0) ? shown : vec3(0.035, 0.06, 0.085), 1.0);
}
