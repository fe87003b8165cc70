#pragma once

#include "engine/render/program.hpp"
#include "spindrift/filter.hpp"

namespace spindrift::render {

/// Spreads a reduced copy of the picture as a lens would. The copy has one size whatever the
/// window's, so that resizing plans and compiles nothing.
class Glare {
 public:
  Glare(const Engine& engine, int rows);

  /// Compiles its kernels and loads what they need, on any thread and with no OpenGL.
  static void warm_up(const Device& device, int rows, bool mapped);

  /// Reads the picture from its unit and leaves the glare bound to its own. Returns the share of
  /// that texture's width and height that the picture covers.
  glm::vec2 spread(glm::ivec2 picture_size);

 private:
  Gl gl_;
  glm::ivec2 size_;
  Program reduce_;
  Resource texture_;
  Filter filter_;
};

}  // namespace spindrift::render
