#pragma once

#include <glad/gl.h>

#include <span>
#include <utility>

namespace spindrift::demo {

/// Owns one OpenGL object.
class GlObject {
 public:
  using Delete = void (*)(GLsizei, const GLuint*);

  /// Such as GlObject(glCreateBuffers, glDeleteBuffers).
  GlObject(void (*create)(GLsizei, GLuint*), Delete destroy) : destroy_(destroy) {
    create(1, &name_);
  }
  GlObject(GLuint name, Delete destroy) : name_(name), destroy_(destroy) {}
  GlObject(GlObject&& other) noexcept
      : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~GlObject() { destroy_(1, &name_); }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
  Delete destroy_;
};

/// A vertex array with its own index buffer.
struct IndexedArray {
  explicit IndexedArray(std::span<const GLuint> indices)
      : count(static_cast<GLsizei>(indices.size())) {
    glNamedBufferStorage(buffer.name(), static_cast<GLsizeiptr>(indices.size_bytes()),
                         indices.data(), 0);
    glVertexArrayElementBuffer(array.name(), buffer.name());
  }

  GlObject array{glCreateVertexArrays, glDeleteVertexArrays};
  GlObject buffer{glCreateBuffers, glDeleteBuffers};
  GLsizei count;
};

}  // namespace spindrift::demo
