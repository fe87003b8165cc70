#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/render/frame.hpp"
#include "engine/render/layer.hpp"
#include "engine/render/program.hpp"

namespace spindrift::render {

/// Draws the host's meshes three ways: into a layer of their own, so that they also show through
/// the water; upside down, for their reflections; and from the sun, for their shadows.
class Models {
 public:
  /// Throws an Error of kind invalid_input unless each has a mesh and a finite place.
  static void validate(std::span<const Model> models);

  Models(const Gl& gl, std::string_view defines, const Grade& grade);

  /// It samples the sea, so the sea is bound to it before draw().
  [[nodiscard]] const Program& reflection_program() const { return reflected_; }
  /// Gives shadows to those that look largest, and enters them in the frame.
  void place(std::span<const Model> models, const View& view, Frame& frame);
  /// The parts of the picture in which they or their reflections may show.
  [[nodiscard]] std::span<const Rectangle> touched() const { return touched_; }
  /// Leaves its textures bound.
  void draw(const Frame& frame);

 private:
  struct Placed {
    const Mesh::Parts* mesh;
    glm::dmat4 to_world;
    glm::dvec3 centre;
    double radius;
  };
  struct Layers {
    glm::ivec2 size;
    Layer direct;
    Layer reflected;
  };

  void mark(const Placed& one, const View& view, const Frame& frame);
  void draw_all(const Program& program, const glm::mat4& to_picture, const Placed* around) const;

  Gl gl_;
  Grade grade_;
  Program direct_;
  Program reflected_;
  Resource shadows_;
  Layer shadow_layer_;
  std::optional<Layers> layers_;
  std::vector<Placed> placed_;
  std::vector<Placed> casters_;
  std::vector<Rectangle> touched_;
};

}  // namespace spindrift::render
