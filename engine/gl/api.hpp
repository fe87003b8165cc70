#pragma once

#include <glad/gl.h>

#include <initializer_list>
#include <string_view>

#include "spindrift/engine.hpp"

namespace spindrift::gl {

/// The engine's private table of OpenGL functions, filled by the host's loader.
///
/// Objects are made and changed by name, without binding, so the host's state stays as it is.
/// glGetError is never called, since the flag is the host's: results are queried instead.
class Api : public GladGLContext {
 public:
  using Extensions = std::initializer_list<std::string_view>;

  /// Throws unless a context is current that has what the engine needs.
  explicit Api(GlLoader loader);

  [[nodiscard]] const GlInfo& info() const { return info_; }
  [[nodiscard]] bool has_context() const;
  void require_context() const;
  /// Throws, naming what is missing, unless OpenGL is 4.5, or 3.3 with all of these. The build must
  /// list those that have functions.
  void require(std::string_view user, Extensions extensions) const;

 private:
  GlInfo info_;
};

}  // namespace spindrift::gl
