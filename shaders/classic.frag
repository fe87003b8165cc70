// Deep blue water, lit from above, that turns to the colour of the sky at grazing angles.
layout(location = 0) in vec3 normal;
layout(location = 1) in vec3 to_eye;

out vec4 colour;

const vec3 deep = vec3(0.0, 0.11, 0.42);
const vec3 sky = vec3(0.92, 0.96, 1.0);

void main() {
  vec3 n = normalize(normal);
  float grazing = 1 - min(abs(dot(n, normalize(to_eye))), 1);
  colour = vec4(deep * n.y + sky * pow(grazing, 5), 1);
}
