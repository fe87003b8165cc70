// The ocean's two planes, a layer for each cascade. CASCADES is their number.
layout(binding = 0) uniform sampler2DArray displacements;  // Dx, height, Dz, Dxz
layout(binding = 1) uniform sampler2DArray slopes;         // slope x, slope z, Dxx, Dzz

// xy: the texture coordinates under the eye. z: tiles a metre. w: texels a metre.
uniform vec4 cascades[CASCADES];

// `rest` is in metres from the point under the eye, which keeps floats exact far from the origin.
vec3 cascade_coordinates(int cascade, vec2 rest) {
  return vec3(cascades[cascade].xy + rest * cascades[cascade].z, cascade);
}
