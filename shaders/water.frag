uniform float eye_height;
uniform float wave_height;
uniform float wind_speed;

in vec2 rest;
in vec3 from_eye;

out vec4 colour;

const vec3 deep_water = vec3(0.001, 0.014, 0.030);
const vec3 lit_crest = vec3(0.002, 0.060, 0.058);

// `footprint` is the side of the square of water that a pixel stands for, in metres.
vec3 surface_normal(float footprint) {
  vec4 slope = vec4(0);
  float shear = 0;
  for (int i = 0; i < CASCADES; ++i) {
    vec3 at = cascade_coordinates(i, rest);
#if ANISOTROPIC
    slope += texture(slopes, at);
    shear += texture(displacements, at).w;
#else
    // Dxz is left out: it hardly turns a normal, and would double a software renderer's reads.
    slope += textureLod(slopes, at, log2(footprint * cascades[i].w));
#endif
  }
  // The cross product of the displaced surface's tangents. Its height is the Jacobian, which is
  // held positive where a crest folds over.
  vec3 normal = cross(vec3(shear, slope.y, 1 + slope.w), vec3(1 + slope.z, slope.x, shear));
  return normalize(vec3(normal.x, max(normal.y, 0.2), normal.z));
}

// The variance of the slopes that are smaller than a pixel. Cox and Munk (1954) give the whole of
// it, and each octave of wavelengths holds about an equal share.
float hidden_slope_variance(float footprint) {
  float share = clamp(log2(footprint / 0.02) / 11, 0.03, 1.0);
  return share * (0.003 + 0.00512 * min(wind_speed, 25.0));
}

float fresnel(float cosine) {
  float grazing = 1 - cosine;
  return 0.02 + 0.98 * grazing * grazing * grazing * grazing * grazing;
}

// The sun in facets with Gaussian slopes.
float glint(vec3 normal, vec3 to_eye, float facing, float variance) {
  vec3 halfway = normalize(to_eye + sun_direction);
  float cosine = max(dot(normal, halfway), 0.01);
  float squared = cosine * cosine;
  float spread = squared * variance;
  float facets = exp((squared - 1) / spread) / (3.1416 * spread * squared);
  return facets * fresnel(dot(to_eye, halfway)) / (4 * facing);
}

void main() {
  float distance = length(from_eye);
  vec3 to_eye = -from_eye / distance;
  // The geometric mean of the pixel's long and short sides: sharp, at the price of some sparkle.
  float footprint = sqrt(length(dFdx(rest)) * length(dFdy(rest))) + 1e-6;
  vec3 normal = surface_normal(footprint);
  float variance = hidden_slope_variance(footprint);

  // Of the facets within a pixel, the eye sees mostly those that lean towards it.
  float lean = sqrt(variance) * (1 - abs(to_eye.y));
  vec3 seen = normalize(normal + 0.55 * lean * to_eye);
  float facing = clamp(dot(seen, to_eye), 0.04, 1.0);
  vec3 mirrored = reflect(-to_eye, seen);
  mirrored.y = abs(mirrored.y);

  float crest = clamp(0.35 + (from_eye.y + eye_height) / (wave_height + 0.05), 0.0, 1.0);
  vec3 body = deep_water + lit_crest * crest * crest * (1 - abs(to_eye.y));
  // Held under a ceiling, so that the sun's path keeps its colour and its grain.
  float sun = 0.3 * glint(normal, to_eye, facing, variance);
  vec3 water =
      mix(body, sky_radiance(mirrored), fresnel(facing)) + sun_colour * sun / (1 + 0.3 * sun);

  float clear = exp2(-distance / (5000 + 60 * eye_height));
  colour = to_display(mix(sky_radiance(-to_eye), water, clear));
}
