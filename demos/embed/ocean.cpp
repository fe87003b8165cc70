// The smallest host: a window with an ocean in it. Escape closes it.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <bit>
#include <glm/gtc/matrix_transform.hpp>
#include <iostream>
#include <spindrift/error.hpp>
#include <spindrift/renderer.hpp>

void show_ocean(GLFWwindow* window) {
  const spindrift::Engine engine({.gl_loader = glfwGetProcAddress});
  spindrift::Ocean ocean(engine, {.wind_speed = 10, .resolution = 256});
  spindrift::Renderer renderer(engine);

  using Matrix = std::array<float, 16>;
  const glm::mat4 view = glm::lookAt<float, glm::defaultp>({0, 0, 0}, {-8, -1, -4}, {0, 1, 0});
  while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    if (width > 0 && height > 0) {
      const float aspect = static_cast<float>(width) / static_cast<float>(height);
      const glm::mat4 projection = glm::perspective(glm::radians(50.0F), aspect, 0.5F, 1e4F);
      ocean.update(glfwGetTime());
      renderer.draw(ocean,
                    {{0, 8, 0}, std::bit_cast<Matrix>(view), std::bit_cast<Matrix>(projection)},
                    {.width = width, .height = height});
      glfwSwapBuffers(window);
    }
    glfwPollEvents();
  }
}

int main() {
  glfwSetErrorCallback([](int /*code*/, const char* text) { std::cerr << text << '\n'; });
  glfwInit();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window = glfwCreateWindow(960, 540, "Ocean", nullptr, nullptr);
  if (window == nullptr) {
    return 1;
  }
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
  try {
    show_ocean(window);  // Spindrift's objects go before the context does.
  } catch (const spindrift::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  glfwTerminate();
}
