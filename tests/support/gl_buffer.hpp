#pragma once

#include <glad/gl.h>

#include <vector>

namespace spindrift::test {

/// A host's buffer, which goes with the test's context.
template <class T>
GLuint make_buffer(const std::vector<T>& values) {
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
                       0);
  return buffer;
}

}  // namespace spindrift::test
