#pragma once

#include <GL/glcorearb.h>

#include <array>

#include "palette.hpp"
#include "spindrift/gl_name.hpp"
#include "spindrift/ocean.hpp"

namespace spindrift::overlay {

/// In the order of the two planes' channels.
enum class Field { dx, height, dz, dxz, slope_x, slope_z, dxx, dzz, jacobian, foam };

/// Turns one field of one cascade into a texture of colours, by a compute shader.
class FieldPainter {
 public:
  explicit FieldPainter(GlLoader loader) : loader_(loader) {}

  /// `values` are those of the palette's ends. Throws unless the ocean's context is current.
  void paint(const Ocean& ocean, const OceanOutput& output, int cascade, Field field, Range values,
             const Palette& palette);
  /// In the context of the ocean that was painted last.
  [[nodiscard]] GLuint picture() const { return picture_.get(); }

 private:
  template <class Function>
  Function gl(const char* name) const {
    return reinterpret_cast<Function>(loader_(name));
  }

  void make_objects(const Engine& engine);

  GlLoader loader_;
  detail::GlName program_;
  detail::GlName picture_;
  std::array<detail::GlName, 2> buffer_views_;
};

}  // namespace spindrift::overlay
