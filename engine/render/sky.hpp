#pragma once

#include <bitset>
#include <optional>

#include "engine/render/frame.hpp"
#include "engine/render/program.hpp"

namespace spindrift::render {

/// The air's table, the frame's light, and the domes of clouds that reflections, haze and the
/// background read. Each is worked out again only when what it shows has changed.
class Sky {
 public:
  Sky(const Gl& gl, std::string_view defines, const Grade& grade);

  [[nodiscard]] bool drifts() const { return grade_.backdrop == 0; }
  /// It samples the sea at the eye, so the sea is bound to it before update().
  [[nodiscard]] const Program& light_program() const { return light_; }
  /// Leaves its textures and the light bound.
  void update(const Look& look, const View& view);

 private:
  static constexpr int tiles = 16;  // Along the backdrop's side; each is painted when first seen.

  void paint_backdrop(const View& view);

  Gl gl_;
  Grade grade_;
  Program air_;
  Program light_;
  Program clouds_;
  Resource air_table_;
  Resource lighting_;
  Resource dome_;
  Resource backdrop_;
  std::optional<Look> shown_;
  std::bitset<tiles * tiles> painted_;
};

}  // namespace spindrift::render
