#pragma once

#include <memory>

#include "spindrift/error.hpp"

// For the library's own layers and for the overlay, which a host compiles.

namespace spindrift {

namespace gl {
class Api;
}

namespace detail {

enum class GlKind { buffer, framebuffer, program, query, sampler, shader, texture, vertex_array };

/// Owns the name of an object in an engine's OpenGL context. Any thread may destroy it: where that
/// context is not current, the object is deleted at the next call that is made in it.
class GlName {
 public:
  GlName() = default;
  GlName(std::shared_ptr<const gl::Api> gl, GlKind kind, unsigned name);
  GlName(GlName&&) noexcept = default;
  GlName& operator=(GlName&& other) noexcept;
  ~GlName();

  [[nodiscard]] unsigned get() const { return name_; }
  /// Whether it has an object, and that object's context is current on this thread.
  [[nodiscard]] bool is_current() const;

 private:
  std::shared_ptr<const gl::Api> gl_;
  GlKind kind_ = GlKind::buffer;
  unsigned name_ = 0;
};

}  // namespace detail
}  // namespace spindrift
