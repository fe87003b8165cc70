#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <vector>

#include "demos/ocean/camera.hpp"
#include "demos/ocean/scene.hpp"
#include "demos/view/shader.hpp"

namespace spindrift::demo {
namespace {

/// The triangle strip between rows 0 and 1. A base vertex moves it to any other row.
std::vector<GLuint> row_strip(GLuint resolution) {
  std::vector<GLuint> indices;
  for (GLuint x = 0; x < resolution; ++x) {
    indices.insert(indices.end(), {x, x + resolution});
  }
  return indices;
}

/// The mesh spans -1 to 1, so a unit of the scene is half a tile.
class ClassicScene final : public Scene {
 public:
  [[nodiscard]] Viewpoint camera() const override {
    Viewpoint eye = angles_;
    move_to(eye, -(offset_ * rotation_of(angles_)) * unit_);
    return eye;
  }

  void show(const SeaScene& scene) override {
    unit_ = scene.settings.tiles.empty() ? unit_ : scene.settings.tiles.front() / 2;
    angles_ = scene.camera.value_or(Viewpoint{.yaw = -90, .pitch = -20});
    offset_ = scene.camera ? -(rotation_of(angles_) * position_of(angles_)) / unit_
                           : glm::dvec3(0, 0, -2);
  }

  [[nodiscard]] std::vector<Key> keys() const override {
    return {{"left drag", "rotate"},
            {"middle drag", "pan"},
            {"right drag", "zoom"},
            {"w, p", "wireframe, points"}};
  }

  void handle(const Input& input, double /*step*/) override {
    turn(angles_, 0.2 * input.left_drag);
    offset_ += 0.01 * glm::dvec3(input.middle_drag.x, -input.middle_drag.y,
                                 input.right_drag.y + (10 * input.scroll));
    for (const char key : input.typed) {
      wireframe_ = wireframe_ != (key == 'w');
      points_ = points_ != (key == 'p');
    }
  }

  void draw(const LiveOcean& live, unsigned framebuffer, glm::ivec2 size) override {
    clear(framebuffer, size);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    const int resolution = live.settings().resolution;
    if (mesh_.count != 2 * resolution) {
      mesh_ = IndexedArray(row_strip(resolution));
    }
    const glm::dmat4 view =
        glm::translate(glm::dmat4(1), offset_) * glm::dmat4(rotation_of(angles_));
    const double aspect = static_cast<double>(size.x) / size.y;
    shader_.set("view", glm::mat4(view));
    shader_.set("projection", glm::mat4(glm::perspective(glm::radians(60.0), aspect, 0.02, 50.0)));
    shader_.set("resolution", resolution);
    // The sample's scale is 0.5. A higher sea than its own is drawn smaller, to stay in view.
    const double height_scale = 0.5 / std::max(live.wave_height() / 0.8, 1.0);
    shader_.set("scale", glm::vec3(1 / unit_, height_scale, 1 / unit_));
    shader_.use();

    const GLuint array = mesh_.array.name();
    for (const Plane plane : {Plane::displacement, Plane::slope}) {
      const auto attribute = static_cast<GLuint>(plane);
      glEnableVertexArrayAttrib(array, attribute);
      glVertexArrayAttribFormat(array, attribute, 4, GL_FLOAT, GL_FALSE, 0);
      glVertexArrayVertexBuffer(array, attribute, live.ocean()->gl_name(plane), 0,
                                sizeof(glm::vec4));
    }
    glBindVertexArray(array);
    if (points_) {
      glDrawArrays(GL_POINTS, 0, resolution * resolution);
      return;
    }
    glPolygonMode(GL_FRONT_AND_BACK, wireframe_ ? GL_LINE : GL_FILL);
    for (int row = 0; row + 1 < resolution; ++row) {
      glDrawElementsBaseVertex(GL_TRIANGLE_STRIP, mesh_.count, GL_UNSIGNED_INT, nullptr,
                               row * resolution);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  }

 private:
  double unit_ = 1;
  Viewpoint angles_;
  glm::dvec3 offset_{0};  // Of the tile's centre, in the eye's axes.
  bool wireframe_ = false;
  bool points_ = false;
  Shader shader_{{"classic.vert"}, {"classic.frag"}};
  IndexedArray mesh_{row_strip(1)};
};

}  // namespace

std::unique_ptr<Scene> make_classic_scene() { return std::make_unique<ClassicScene>(); }

void clear(unsigned framebuffer, glm::ivec2 size) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size.x, size.y);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace spindrift::demo
