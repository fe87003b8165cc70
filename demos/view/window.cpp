#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "demos/platform/system.hpp"
#include "demos/view/surface.hpp"
#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

/// Starts GLFW too. If it throws, GLFW is stopped again.
GLFWwindow* create_window(std::optional<glm::ivec2> size) {
  const auto failure = [](const char* fix) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string cause =
        fmt::format("No window can be opened: {}.", reason != nullptr ? reason : "GLFW failed");
    glfwTerminate();
    return Error(ErrorKind::unavailable, cause, fix);
  };
  if (glfwInit() == GLFW_FALSE) {
    throw failure("With no display, add --headless --screenshot FILE.");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, size ? GLFW_FALSE : GLFW_TRUE);
#ifdef GLFW_SCALE_FRAMEBUFFER
  // On Wayland it is the framebuffer that grows with the scale, and a size that is given is pixels.
  glfwWindowHint(GLFW_SCALE_FRAMEBUFFER, size ? GLFW_FALSE : GLFW_TRUE);
#endif
  const glm::ivec2 sides = size.value_or(usual_size);
  GLFWwindow* window = glfwCreateWindow(sides.x, sides.y, "Spindrift", nullptr, nullptr);
  if (window == nullptr) {
    throw failure("Install a driver with OpenGL 4.5, or add --headless --screenshot FILE.");
  }
  return window;
}

GLFWwindow* create_window_on_best_gpu(std::optional<glm::ivec2> size, bool prefer_nvidia) {
  if (prefer_nvidia && request_nvidia_offload()) {
    try {
      return create_window(size);
    } catch (const Error&) {
      // Not every X server can offload. The overlay then says why sharing is by copy.
      withdraw_nvidia_offload();
    }
  }
  return create_window(size);
}

/// What a key types together with Ctrl, on the user's own layout; empty for most.
std::string shortcut(int key) {
  const char* name = key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(key, 0);
  for (const auto& [writes, types] :
       {std::pair{"z", undo_key}, std::pair{"s", save_key}, std::pair{"+", larger_key},
        std::pair{"=", larger_key}, std::pair{"-", smaller_key}}) {
    if (name != nullptr && std::string_view(name) == writes) {
      return {types};
    }
  }
  return "";
}

/// What a key without a character types; empty for most. A presenter's remote sends the page keys.
std::string step_key(int key) {
  for (const auto& [pressed, types] :
       {std::pair{GLFW_KEY_LEFT, left_key}, std::pair{GLFW_KEY_PAGE_UP, left_key},
        std::pair{GLFW_KEY_RIGHT, right_key}, std::pair{GLFW_KEY_PAGE_DOWN, right_key},
        std::pair{GLFW_KEY_UP, up_key}, std::pair{GLFW_KEY_DOWN, down_key},
        std::pair{GLFW_KEY_ENTER, enter_key}}) {
    if (key == pressed) {
      return {types};
    }
  }
  return "";
}

class Window final : public Surface {
 public:
  Window(std::optional<glm::ivec2> size, bool prefer_nvidia)
      : window_(create_window_on_best_gpu(size, prefer_nvidia)) {
    glfwMakeContextCurrent(window_);
    gladLoadGL(glfwGetProcAddress);
    glfwSwapInterval(1);
    listen();
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() override { glfwTerminate(); }

  [[nodiscard]] GlLoader loader() const override { return glfwGetProcAddress; }
  [[nodiscard]] unsigned framebuffer() const override { return 0; }
  [[nodiscard]] GLFWwindow* window() const override { return window_; }
  [[nodiscard]] glm::ivec2 size() const override {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    return glm::max(pixels, 1);
  }

  [[nodiscard]] float content_scale() const override {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
  }
  [[nodiscard]] float density() const override {
    // In quarters, since the two sizes are rounded apart.
    return std::max(std::round(4 * static_cast<float>(size().x / units().x)) / 4, 1.0F);
  }

  Input poll() override {
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE) {
      glfwWaitEventsTimeout(0.25);  // A hidden window's swaps do not wait for the screen.
    }
    glfwPollEvents();
    input_.move = {held(GLFW_KEY_D, GLFW_KEY_RIGHT) - held(GLFW_KEY_A, GLFW_KEY_LEFT),
                   held(GLFW_KEY_E, GLFW_KEY_PAGE_UP) - held(GLFW_KEY_Q, GLFW_KEY_PAGE_DOWN),
                   held(GLFW_KEY_W, GLFW_KEY_UP) - held(GLFW_KEY_S, GLFW_KEY_DOWN)};
    input_.steer = held(GLFW_KEY_L, GLFW_KEY_L) - held(GLFW_KEY_J, GLFW_KEY_J);
    input_.hurry = held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT) == 1;
    if (glfwGetWindowAttrib(window_, GLFW_HOVERED) == GLFW_TRUE) {
      input_.cursor = cursor_;
    }
    input_.closed = glfwWindowShouldClose(window_) == GLFW_TRUE;
    return std::exchange(input_, {});
  }

  void present(const std::string& title) override {
    glfwSwapBuffers(window_);
    if (title != title_) {
      title_ = title;
      glfwSetWindowTitle(window_, title.c_str());
    }
  }

 private:
  static Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
  }

  /// Callbacks, unlike polling, miss nothing that starts and ends within one slow frame.
  void listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwGetCursorPos(window_, &cursor_.x, &cursor_.y);
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
      if (character < 128) {
        owner(window).input_.typed += static_cast<char>(character);
      }
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int mods) {
      if (action == GLFW_PRESS) {
        owner(window).in_shortcut_[key] = (mods & GLFW_MOD_CONTROL) != 0;
      }
      if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) {
        owner(window).input_.typed += escape_key;
      } else if (action != GLFW_RELEASE && (mods & GLFW_MOD_CONTROL) != 0) {
        owner(window).input_.typed += shortcut(key);
      } else if (action != GLFW_RELEASE) {
        owner(window).input_.typed += step_key(key);
      }
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
      if (button == GLFW_MOUSE_BUTTON_LEFT) {
        owner(window).use_left_button(action == GLFW_PRESS);
      }
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
      if (count > 0) {
        owner(window).input_.dropped = paths[0];
      }
    });
    glfwSetScrollCallback(
        window_, [](GLFWwindow* window, double, double up) { owner(window).input_.scroll += up; });
    glfwSetCursorPosCallback(
        window_, [](GLFWwindow* window, double x, double y) { owner(window).move_cursor({x, y}); });
  }

  /// The size in screen units.
  [[nodiscard]] glm::dvec2 units() const {
    glm::ivec2 sides(0);
    glfwGetWindowSize(window_, &sides.x, &sides.y);
    return glm::max(sides, 1);
  }

  void use_left_button(bool pressed) {
    input_.left_button.push_back({pressed ? PointerEvent::press : PointerEvent::release, cursor_});
    if (pressed) {
      left_travel_ = 0;
    } else if (left_travel_ < 5 * content_scale()) {
      input_.click = glm::dvec2(2, -2) * (cursor_ / units() - 0.5);
    }
  }

  void move_cursor(glm::dvec2 position) {
    const glm::dvec2 travel = position - std::exchange(cursor_, position);
    if (glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
      input_.left_button.push_back({PointerEvent::move, position});
      left_travel_ += glm::length(travel);
    }
    for (const auto& [button, drag] : {std::pair{GLFW_MOUSE_BUTTON_LEFT, &input_.left_drag},
                                       std::pair{GLFW_MOUSE_BUTTON_MIDDLE, &input_.middle_drag},
                                       std::pair{GLFW_MOUSE_BUTTON_RIGHT, &input_.right_drag}}) {
      if (glfwGetMouseButton(window_, button) == GLFW_PRESS) {
        *drag += travel;
      }
    }
  }

  [[nodiscard]] int held(int key, int other_key) const {
    const auto is_down = [&](int each) {
      const auto pressed = in_shortcut_.find(each);
      return glfwGetKey(window_, each) == GLFW_PRESS &&
             (pressed == in_shortcut_.end() || !pressed->second);
    };
    return is_down(key) || is_down(other_key) ? 1 : 0;
  }

  GLFWwindow* window_;
  Input input_;
  /// Whether each key last went down with Ctrl. Ctrl and S is no step back, whichever is let go
  /// first.
  std::map<int, bool> in_shortcut_;
  glm::dvec2 cursor_{0};
  double left_travel_ = 0;  // Since the left button went down.
  std::string title_;
};

}  // namespace

std::unique_ptr<Surface> open_window(std::optional<glm::ivec2> size, bool prefer_nvidia) {
  auto surface = std::make_unique<Window>(size, prefer_nvidia);
  glfwShowWindow(surface->window());
  return surface;
}

std::unique_ptr<Surface> open_hidden_window(bool prefer_nvidia) {
  return std::make_unique<Window>(glm::ivec2(1), prefer_nvidia);
}

}  // namespace spindrift::demo
