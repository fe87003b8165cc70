#include "engine/render/models.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/render/mesh_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift::render {
namespace {

/// Takes a ball to x and y from -1 to 1, and to a depth that rises from 0 to 1 towards the sun.
glm::dmat4 from_sun(glm::dvec3 sun, glm::dvec3 centre, double radius) {
  const glm::dvec3 up = std::abs(sun.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
  const glm::dmat4 fit = glm::scale(glm::dmat4(1), glm::dvec3(1, 1, 0.25) / radius);
  return fit * glm::lookAt(centre - 2 * radius * sun, centre - 3 * radius * sun, up);
}

}  // namespace

void Models::validate(std::span<const Model> models) {
  for (const Model& model : models) {
    if (model.mesh == nullptr) {
      throw Error(ErrorKind::invalid_input, "A model has no mesh.", "Set Model::mesh.");
    }
    if (!model.mesh->parts().array.is_current()) {
      throw Error(ErrorKind::invalid_input, "A model's mesh belongs to another OpenGL context.",
                  "Make it with the renderer's engine.");
    }
    for (const double metres : model.position) {
      require_in_range("A model's position", metres, limits::camera_place, "m");
    }
    for (const float factor : model.axes) {
      require_in_range("A model's axes", factor, limits::mesh_place);
    }
  }
}

Models::Models(const Gl& gl, std::string_view defines, const Grade& grade)
    : gl_(gl),
      grade_(grade),
      direct_(gl, defines, {"model.vert"}, {"model.frag"}),
      reflected_(gl, std::string(defines) + "#define REFLECTED\n", {"sea.glsl", "model.vert"},
                 {"light.glsl", "solid.glsl", "model.frag"}),
      shadows_(make_texture(gl, {GL_DEPTH_COMPONENT32F, glm::ivec2(grade.shadow_side),
                                 GL_TEXTURE_2D_ARRAY, grade.shadows})),
      shadow_layer_(gl, glm::ivec2(grade.shadow_side), 1, {}) {
  gl->TextureParameteri(shadows_.get(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  gl->TextureParameteri(shadows_.get(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}

void Models::place(std::span<const Model> models, const View& view, Frame& frame) {
  placed_.clear();
  for (const Model& model : models) {
    const Mesh::Parts& mesh = model.mesh->parts();
    const glm::dmat3 axes(glm::make_mat3(model.axes.data()));
    glm::dmat4 to_world(axes);
    to_world[3] = {glm::make_vec3(model.position.data()) - view.eye, 1};
    const double radius =
        glm::length(mesh.half_sides) *
        std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    if (radius > 0 && glm::determinant(axes) != 0) {
      placed_.push_back({&mesh, to_world, to_world * glm::dvec4(mesh.centre, 1), radius});
    }
  }
  std::ranges::sort(placed_, std::greater(),
                    [](const Placed& one) { return one.radius / (glm::length(one.centre) + 1); });

  casters_.clear();
  touched_.clear();
  for (const Placed& one : placed_) {
    mark(one, view, frame);
    const bool covered = std::ranges::any_of(casters_, [&](const Placed& caster) {
      return glm::distance(one.centre, caster.centre) + one.radius <= caster.radius;
    });
    if (!covered && std::ssize(casters_) < grade_.shadows &&
        view.sees(one.centre, 8 * one.radius)) {
      frame.to_shadow.at(casters_.size()) = from_sun(frame.sun_direction, one.centre, one.radius);
      casters_.push_back(one);
    }
  }
  frame.has_models = 1;
  frame.shadow_count = static_cast<int>(casters_.size());
}

void Models::mark(const Placed& one, const View& view, const Frame& frame) {
  glm::dvec2 low(1);
  glm::dvec2 high(-1);
  int behind = 0;
  // The water around one that floats is level with its origin, give or take a slope. Under one
  // that flies, it may be the deepest trough.
  const double origin = one.to_world[3].y;
  const double crest = frame.highest_crest();
  const double water =
      (origin + view.eye.y > crest ? -crest - view.eye.y : origin) - 0.1 * one.radius;
  for (int n = 0; n < 8; ++n) {
    const glm::dvec3 side(2 * (n & 1) - 1, (n & 2) - 1, (n & 4) / 2 - 1);
    const glm::dvec3 corner =
        one.to_world * glm::dvec4(one.mesh->centre + side * one.mesh->half_sides, 1);
    const double height = std::max(corner.y - water, 0.0);
    for (const glm::dvec3 point : {corner, corner - glm::dvec3(0, 2 * height, 0)}) {
      const glm::dvec4 clip = view.to_clip * glm::dvec4(point, 1);
      const glm::dvec2 place = glm::dvec2(clip) / std::max(clip.w, 1e-3);
      // Waves bend a reflection by up to this much.
      const double bend = std::min(1.2 / std::max(clip.w, 1.0), 0.09);
      low = glm::min(low, place - bend);
      high = glm::max(high, place + bend);
      behind += clip.w <= 0 ? 1 : 0;
    }
  }
  const glm::dvec2 half = glm::dvec2(frame.picture_size) / 2.0;
  glm::ivec2 from(glm::floor((glm::max(low, -1.0) + 1.0) * half));
  glm::ivec2 to(glm::ceil((glm::min(high, 1.0) + 1.0) * half));
  if (behind == 16 || from.x >= to.x || from.y >= to.y) {
    return;
  }
  // Those that overlap become one, so that few pixels are lit twice.
  std::erase_if(touched_, [&](const Rectangle& other) {
    const glm::ivec2 end = other.corner + other.size;
    const bool overlaps = glm::all(glm::lessThan(glm::max(from, other.corner), glm::min(to, end)));
    if (overlaps) {
      from = glm::min(from, other.corner);
      to = glm::max(to, end);
    }
    return overlaps;
  });
  touched_.push_back({from, to - from});
}

void Models::draw(const Frame& frame) {
  const glm::ivec2 size(frame.picture_size);
  if (!layers_ || layers_->size != size) {
    layers_.reset();
    layers_ = Layers{size, Layer(gl_, size, grade_.samples, {GL_RGBA8, GL_RGBA16F}),
                     Layer(gl_, (size + 1) / 2, 1, {GL_RGBA16F})};
  }
  for (int n = 0; n < frame.shadow_count; ++n) {
    shadow_layer_.begin(shadows_.get(), n);
    draw_all(direct_, frame.to_shadow.at(n), &casters_[n]);
  }
  layers_->direct.begin();
  draw_all(direct_, frame.to_clip, nullptr);
  layers_->reflected.begin();
  layers_->reflected.clear_colour();
  draw_all(reflected_, frame.to_clip, nullptr);

  gl_->BindTextureUnit(unit::shadows, shadows_.get());
  gl_->BindTextureUnit(unit::reflections, layers_->reflected.colour());
  gl_->BindTextureUnit(unit::model_depths, layers_->direct.depth());
  gl_->BindTextureUnit(unit::model_surfaces, layers_->direct.colour(0));
  gl_->BindTextureUnit(unit::model_normals, layers_->direct.colour(1));
}

/// With `around`, only those that touch its ball.
void Models::draw_all(const Program& program, const glm::mat4& to_picture,
                      const Placed* around) const {
  program.use();
  program.set("to_picture", to_picture);
  for (const Placed& one : placed_) {
    if (around == nullptr ||
        glm::distance(one.centre, around->centre) < one.radius + around->radius) {
      const glm::dmat3 to_normal = glm::transpose(glm::inverse(glm::dmat3(one.to_world)));
      program.set("to_world", glm::mat4(one.to_world));
      program.set("to_normal", glm::mat4(to_normal / glm::length(to_normal[0])));
      gl_->BindVertexArray(one.mesh->array.get());
      gl_->DrawArrays(GL_TRIANGLES, 0, one.mesh->count);
    }
  }
}

}  // namespace spindrift::render
