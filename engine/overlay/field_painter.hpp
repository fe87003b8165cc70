#pragma once

#include <GL/glcorearb.h>

#include <array>

#include "palette.hpp"
#include "spindrift/ocean.hpp"

namespace spindrift::overlay {

/// In the order of the two planes' channels.
enum class Field { dx, height, dz, dxz, slope_x, slope_z, dxx, dzz, jacobian, foam };

/// Turns one field of one cascade into a texture of colours, by a compute shader.
class FieldPainter {
 public:
  explicit FieldPainter(GlLoader loader);
  FieldPainter(const FieldPainter&) = delete;
  FieldPainter& operator=(const FieldPainter&) = delete;
  ~FieldPainter();

  /// `values` are those of the palette's ends.
  void paint(const Ocean& ocean, const OceanOutput& output, int cascade, Field field, Range values,
             const Palette& palette) const;
  [[nodiscard]] GLuint picture() const { return picture_; }

 private:
  template <class Function>
  Function gl(const char* name) const {
    return reinterpret_cast<Function>(loader_(name));
  }

  GlLoader loader_;
  GLuint program_ = 0;
  GLuint picture_ = 0;
  std::array<GLuint, 2> buffer_views_{};
};

}  // namespace spindrift::overlay
