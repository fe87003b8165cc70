#version 450 core
layout(local_size_x = 8, local_size_y = 8) in;

// The displacement plane or the foam is the first, and the slope plane the second.
layout(binding = 0) uniform sampler2DArray layers[2];
layout(binding = 2) uniform samplerBuffer buffers[2];
layout(binding = 0, rgba8) writeonly uniform image2D picture;

layout(location = 0) uniform ivec4 choice;  // Field, cascade, resolution, whether in buffers.
layout(location = 1) uniform vec3 values;   // Those of the palette's ends, and the foam's blend.
layout(location = 2) uniform vec4 palette[5];

const int jacobian = 8;
const int foam = 9;

vec4 plane(int index, ivec2 texel) {
  const int size = choice.z;
  return choice.w != 0 ? texelFetch(buffers[index], (choice.y * size + texel.y) * size + texel.x)
                       : texelFetch(layers[index], ivec3(texel, choice.y), 0);
}

float field(ivec2 texel) {
  const vec4 first = plane(0, texel);
  if (choice.x == foam) {
    return mix(first.r, first.g, values.z);
  }
  const vec4 second = plane(1, texel);
  if (choice.x == jacobian) {
    return (1 + second.z) * (1 + second.w) - first.w * first.w;
  }
  return choice.x < 4 ? first[choice.x & 3] : second[choice.x & 3];
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  const float value = field(pixel * choice.z / imageSize(picture));
  const float place = 4 * clamp((value - values.x) / (values.y - values.x), 0, 1);
  const int index = clamp(int(place), 0, 3);
  imageStore(picture, pixel, mix(palette[index], palette[index + 1], place - index));
}
