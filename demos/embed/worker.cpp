// A worker computes the next sea while the GL thread draws this one. It also asks where the water
// will be, so that the camera rides the waves.

#include <bit>
#include <future>
#include <glm/gtc/matrix_transform.hpp>
#include <spindrift/gauge.hpp>
#include <spindrift/renderer.hpp>

#include "window.hpp"

namespace {

using namespace spindrift;

Camera camera_above(const Water& water, Size size) {
  using Matrix = std::array<float, 16>;
  const glm::vec3 up = glm::vec3(0, 4, 0) + std::bit_cast<glm::vec3>(water.normal);
  const glm::vec2 pixels(size.width, size.height);
  return {.position = {0, water.height + 4, 0},
          .view = std::bit_cast<Matrix>(glm::lookAt({0, 0, 0}, {-8, -1, -3}, up)),
          .projection = std::bit_cast<Matrix>(
              glm::perspectiveFov(glm::radians(55.0F), pixels.x, pixels.y, 0.2F, 1e4F))};
}

void show_sea(GLFWwindow* window) {
  const Engine engine({.gl_loader = glfwGetProcAddress});
  Ocean ocean(engine, {.wind_speed = 7, .swell_height = 1.5, .resolution = 256});
  Gauge gauge(ocean);
  Renderer renderer(engine);

  // Neither call needs a context, of OpenGL or of CUDA.
  const auto compute = [&](double seconds) {
    ocean.compute(seconds);
    return gauge.ask(std::array{Place{0, 0}}, seconds).water().front();
  };
  std::future<Water> next = std::async(std::launch::async, compute, glfwGetTime());

  for (Size size; next_frame(window, size); glfwSwapBuffers(window)) {
    const Water water = next.get();  // This also hands on the worker's errors.
    ocean.publish();
    next = std::async(std::launch::async, compute, glfwGetTime());
    renderer.draw(ocean, camera_above(water, size), {.width = size.width, .height = size.height},
                  {.look = {.sun_elevation = 14}});
  }
}

}  // namespace

int main() { return run_in_window("Worker", show_sea); }
