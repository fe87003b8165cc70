// For the compute shaders that Program::paint() runs. Stores beyond the image's edge are dropped.
layout(binding = 0, rgba16f) uniform writeonly image2D painted;
uniform vec4 painted_corner;

#ifdef BY_FRAGMENTS
layout(early_fragment_tests) in;
ivec2 painted_pixel() { return ivec2(gl_FragCoord.xy); }
#else
layout(local_size_x = 8, local_size_y = 8) in;
ivec2 painted_pixel() { return ivec2(gl_GlobalInvocationID.xy) + ivec2(painted_corner.xy); }
#endif

vec2 painted_place() { return (painted_pixel() + 0.5) / imageSize(painted); }
