// Makes a mip level of the dome from the one before.
uniform vec4 source_level;

void main() { imageStore(painted, painted_pixel(), textureLod(dome, painted_place(), source_level.x)); }
