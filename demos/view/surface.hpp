#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <string>

#include "demos/view/input.hpp"
#include "spindrift/engine.hpp"

struct GLFWwindow;  // NOLINT(readability-identifier-naming)

namespace spindrift::demo {

/// Where frames go. Its OpenGL 4.5 context is current, and <glad/gl.h> loaded, while it lives.
class Surface {
 public:
  virtual ~Surface() = default;

  [[nodiscard]] virtual GlLoader loader() const = 0;
  /// In pixels, never zero.
  [[nodiscard]] virtual glm::ivec2 size() const = 0;
  /// How much larger than on an ordinary screen the monitor wants things, in pixels.
  [[nodiscard]] virtual float content_scale() const { return 1; }
  /// Pixels to a screen unit.
  [[nodiscard]] virtual float density() const { return 1; }
  [[nodiscard]] virtual unsigned framebuffer() const = 0;
  /// Null when headless.
  [[nodiscard]] virtual GLFWwindow* window() const = 0;

  virtual Input poll() = 0;
  virtual void present(const std::string& title) = 0;
};

inline constexpr glm::ivec2 usual_size{1280, 720};

/// With no `size`, the usual one grows with the monitor's scale. With `prefer_nvidia`, a hybrid
/// laptop is asked for that GPU. Call it before starting threads.
std::unique_ptr<Surface> open_window(std::optional<glm::ivec2> size, bool prefer_nvidia);
/// The same context, in a window that never shows.
std::unique_ptr<Surface> open_hidden_window(bool prefer_nvidia);
std::unique_ptr<Surface> open_offscreen(glm::ivec2 size);

}  // namespace spindrift::demo
