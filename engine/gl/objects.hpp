#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

#include "engine/gl/api.hpp"
#include "spindrift/gl_name.hpp"

namespace spindrift::gl {

/// Planes of square RGBA layers. In plain memory they lie [plane][level][layer][y][x].
struct Layout {
  int planes;
  int size;  ///< A power of two.
  int layers;
  bool texture;  ///< Else a buffer.
  bool half;
  bool mipmaps;
  /// The last plane is RG16F instead, and is rewritten only in some frames.
  bool ends_with_pairs = false;
  std::array<GLuint, 3> lent{};  ///< The host's own object for each plane, or 0.

  [[nodiscard]] int steady_planes() const { return planes - (ends_with_pairs ? 1 : 0); }
  [[nodiscard]] bool has_pairs(int plane) const { return plane >= steady_planes(); }
  [[nodiscard]] int levels() const {
    return texture && mipmaps ? std::countr_zero(static_cast<unsigned>(size)) + 1 : 1;
  }
  [[nodiscard]] std::size_t level_bytes(int plane, int level) const {
    const std::size_t side = size >> level;
    return side * side * layers * (has_pairs(plane) ? 4 : (half ? 8 : 16));
  }
  [[nodiscard]] GLenum format(int plane) const {
    return has_pairs(plane) ? GL_RG16F : (half ? GL_RGBA16F : GL_RGBA32F);
  }
  [[nodiscard]] std::size_t offset(int plane, int level) const;
  [[nodiscard]] std::size_t bytes() const { return offset(planes, 0); }
};

/// A texture array or a buffer, with no storage yet.
detail::GlName make_object(const std::shared_ptr<const Api>& gl, bool texture);

/// A texture array or a buffer for each plane, with immutable storage: our own, or the host's.
class Objects {
 public:
  /// Throws an Error of kind out_of_memory if OpenGL has no room.
  Objects(std::shared_ptr<const Api> gl, const Layout& layout);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] GLuint name(int plane) const;
  /// Throws unless each of the host's objects is there, and suits the layout.
  void require_lent() const;

  /// Replaces the first planes from host memory.
  void upload(const std::byte* data, int planes) const;

 private:
  void require_texture(int plane) const;
  void require_buffer(int plane) const;
  [[nodiscard]] bool allocate_texture(int plane) const;
  [[nodiscard]] bool allocate_buffer(int plane) const;

  std::shared_ptr<const Api> gl_;
  Layout layout_;
  /// For a lent plane it has no storage, or carries its uploads.
  std::vector<detail::GlName> objects_;
};

}  // namespace spindrift::gl
