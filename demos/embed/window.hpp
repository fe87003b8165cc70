#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <exception>
#include <iostream>
#include <memory>

/// What any program has already: a window whose context is current while `show` runs.
inline int run_in_window(const char* title, void (*show)(GLFWwindow*)) {
  glfwSetErrorCallback([](int /*code*/, const char* text) { std::cerr << text << '\n'; });
  glfwInit();
  for (const auto& [hint, value] : {std::pair{GLFW_CONTEXT_VERSION_MAJOR, 4},
                                    {GLFW_CONTEXT_VERSION_MINOR, 5},
                                    {GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE}}) {
    glfwWindowHint(hint, value);
  }
  const std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window(
      glfwCreateWindow(960, 540, title, nullptr, nullptr), [](GLFWwindow*) { glfwTerminate(); });
  if (!window) {
    return 1;
  }
  glfwMakeContextCurrent(window.get());
  glfwSwapInterval(1);
  glfwSetKeyCallback(window.get(), [](GLFWwindow* its, int key, int, int, int) {
    if (key == GLFW_KEY_ESCAPE) {
      glfwSetWindowShouldClose(its, GLFW_TRUE);
    }
  });
  try {
    show(window.get());
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

struct Size {
  int width = 0;
  int height = 0;
};

/// Handles events, and waits while the window is minimised. Returns false once it is closed.
inline bool next_frame(GLFWwindow* window, Size& size) {
  for (glfwPollEvents(); !glfwWindowShouldClose(window); glfwWaitEvents()) {
    glfwGetFramebufferSize(window, &size.width, &size.height);
    if (size.width > 0 && size.height > 0) {
      return true;
    }
  }
  return false;
}
