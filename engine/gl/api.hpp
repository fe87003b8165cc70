#pragma once

#include <glad/gl.h>

#include "spindrift/engine.hpp"

namespace spindrift::gl {

/// The engine's private table of OpenGL functions, filled by the host's loader.
///
/// Objects are made and changed by name, without binding, so the host's state stays as it is.
/// glGetError is never called, since the flag is the host's: results are queried instead.
class Api : public GladGLContext {
 public:
  /// Throws unless an OpenGL 4.5 context is current.
  explicit Api(GlLoader loader);

  [[nodiscard]] const GlInfo& info() const { return info_; }
  [[nodiscard]] bool has_context() const;
  void require_context() const;

 private:
  GlInfo info_;
};

}  // namespace spindrift::gl
