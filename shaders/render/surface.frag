// Only what shade.comp needs. Some GPUs give fragment shaders a sliver of their cores.
centroid in vec3 facet;
out vec4 stored;

void main() { stored = vec4(facet, gl_FrontFacing ? 1 : 0); }
