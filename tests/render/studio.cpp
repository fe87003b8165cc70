#include "tests/render/studio.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace spindrift::test {

Camera camera_at(const Pose& pose, glm::ivec2 size) {
  const glm::dmat4 tilt = glm::rotate(glm::dmat4(1), glm::radians(-pose.pitch), {1, 0, 0});
  const glm::mat4 view(glm::rotate(tilt, glm::radians(pose.yaw + 90), {0, 1, 0}));
  const double zoom = 1 / std::tan(glm::radians(pose.field_of_view / 2));
  const glm::mat4 projection(zoom * size.y / size.x, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 0, -1, 0, 0,
                             near_plane, 0);
  Camera camera{.position = {pose.position.x, pose.position.y, pose.position.z},
                .clip_depth = ClipDepth::zero_to_one};
  std::copy_n(glm::value_ptr(view), 16, camera.view.begin());
  std::copy_n(glm::value_ptr(projection), 16, camera.projection.begin());
  return camera;
}

glm::dvec3 Shot::ray(int pixel) const {
  const glm::dvec2 place =
      (glm::dvec2(pixel % size.x, pixel / size.x) + 0.5) * 2.0 / glm::dvec2(size) - 1.0;
  const glm::dvec3 ahead(place.x / camera.projection[0], place.y / camera.projection[5], -1);
  return ahead * glm::dmat3(glm::make_mat4(camera.view.data()));
}

glm::dvec3 Shot::point(int pixel) const {
  return glm::make_vec3(camera.position.data()) + ray(pixel) * (near_plane / depths.at(pixel));
}

int Shot::pixel_of(glm::dvec3 point) const {
  const glm::dvec4 from_eye(point - glm::make_vec3(camera.position.data()), 1);
  const glm::dvec4 clip =
      glm::dmat4(glm::make_mat4(camera.projection.data()) * glm::make_mat4(camera.view.data())) *
      from_eye;
  const glm::ivec2 pixel((glm::dvec2(clip) / clip.w + 1.0) / 2.0 * glm::dvec2(size));
  return index(pixel.x, pixel.y);
}

double Shot::grey(int pixel) const {
  const glm::dvec3 colour(colours.at(pixel));
  return (colour.r + colour.g + colour.b) / 3;
}

glm::dvec3 Shot::around(int pixel, int reach) const {
  glm::dvec3 sum(0);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      sum += glm::dvec3(colours.at(pixel + index(x, y)));
    }
  }
  return sum / std::pow(2 * reach + 1, 2);
}

double difference(const Shot& one, const Shot& other) {
  double sum = 0;
  for (int pixel = 0; pixel < one.count(); ++pixel) {
    sum += std::abs(one.grey(pixel) - other.grey(pixel));
  }
  return sum / one.count();
}

Studio::Studio(glm::ivec2 size, GLenum format, int samples)
    : size_(size), format_(format), samples_(samples) {
  glCreateRenderbuffers(2, renderbuffers_.data());
  const auto [colour, depth] = renderbuffers_;
  glNamedRenderbufferStorageMultisample(colour, samples, format, size.x, size.y);
  glNamedRenderbufferStorageMultisample(depth, samples, GL_DEPTH_COMPONENT32F, size.x, size.y);
  glCreateFramebuffers(1, &framebuffer_);
  glNamedFramebufferRenderbuffer(framebuffer_, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
  glNamedFramebufferRenderbuffer(framebuffer_, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
}

Studio::~Studio() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteRenderbuffers(2, renderbuffers_.data());
}

RenderTarget Studio::target(Encoding encoding) const {
  return {.framebuffer = framebuffer_, .width = size_.x, .height = size_.y, .encoding = encoding};
}

void Studio::clear(glm::vec4 colour, float depth) const {
  glClearNamedFramebufferfv(framebuffer_, GL_COLOR, 0, glm::value_ptr(colour));
  glClearNamedFramebufferfv(framebuffer_, GL_DEPTH, 0, &depth);
}

Shot Studio::read(const Camera& camera) const {
  if (samples_ > 0) {
    const Studio resolved(size_, format_);
    glBlitNamedFramebuffer(framebuffer_, resolved.framebuffer_, 0, 0, size_.x, size_.y, 0, 0,
                           size_.x, size_.y, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    return resolved.read(camera);
  }
  Shot shot{size_, camera, {}, {}};
  shot.colours.resize(shot.count());
  shot.depths.resize(shot.count());
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_FLOAT, shot.colours.data());
  glReadPixels(0, 0, size_.x, size_.y, GL_DEPTH_COMPONENT, GL_FLOAT, shot.depths.data());
  return shot;
}

Shot Studio::shoot(Renderer& renderer, const Ocean& ocean, const Pose& pose, const Scenery& scenery,
                   Encoding encoding) const {
  const Camera camera = camera_at(pose, size_);
  renderer.draw(ocean, camera, target(encoding), scenery);
  return read(camera);
}

std::vector<MeshVertex> box(glm::vec3 half_sides, std::array<float, 3> colour) {
  std::vector<MeshVertex> vertices;
  for (int face = 0; face < 6; ++face) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      MeshVertex vertex{.normal = {}, .colour = colour};
      for (int n = 0; n < 3; ++n) {
        const int axis = (face / 2 + n) % 3;
        const float side = ((2 * corner + face % 2) >> n & 1) == 1 ? 1 : -1;
        vertex.position.at(axis) = side * half_sides[axis];
        vertex.normal.at(axis) = n == 0 ? side : 0;
      }
      vertices.push_back(vertex);
    }
  }
  return vertices;
}

}  // namespace spindrift::test
