// Bloom on a host's own framebuffer. The host draws lamps far brighter than white into a float
// texture; one filter spreads their light, and encodes the result for the display.

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <array>
#include <cmath>
#include <spindrift/filter.hpp>

#include "window.hpp"

namespace {

constexpr int width = 960;
constexpr int height = 540;

/// It lasts as long as the context.
struct Target {
  explicit Target(GLenum format) {
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, width, height);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
  }

  GLuint texture = 0;
  GLuint framebuffer = 0;
};

void draw_lamps(const Target& target, double seconds) {
  using Colour = std::array<float, 4>;
  constexpr Colour night{0.002F, 0.003F, 0.008F, 1};
  constexpr std::array<Colour, 3> lamps{
      {{4000, 500, 150, 1}, {300, 3000, 500, 1}, {300, 900, 6000, 1}}};
  glClearNamedFramebufferfv(target.framebuffer, GL_COLOR, 0, night.data());
  glEnable(GL_SCISSOR_TEST);
  int x = 0;
  for (const Colour& lamp : lamps) {
    x += width / 4;
    glScissor(x - 2, height / 2 + static_cast<int>(120 * std::sin(seconds + x)), 4, 4);
    glClearNamedFramebufferfv(target.framebuffer, GL_COLOR, 0, lamp.data());
  }
  glDisable(GL_SCISSOR_TEST);
}

void show_bloom(GLFWwindow* window) {
  using namespace spindrift;
  const Target light(GL_RGBA16F);
  const Target display(GL_RGBA8);

  const Engine engine({.gl_loader = glfwGetProcAddress});
  Filter bloom(engine,
               {.width = width,
                .height = height,
                .input = {.format = {.alpha = Alpha::ignored}, .gl_texture = light.texture},
                .output = {.format = {.encoding = Encoding::srgb, .alpha = Alpha::ignored},
                           .gl_texture = display.texture}},
               {.operations = {Bloom{.strength = 0.3}}});

  for (Size size; next_frame(window, size); glfwSwapBuffers(window)) {
    draw_lamps(light, glfwGetTime());
    bloom.run();
    glBlitNamedFramebuffer(display.framebuffer, 0, 0, 0, width, height, 0, 0, size.width,
                           size.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
  }
}

}  // namespace

int main() { return run_in_window("Bloom", show_bloom); }
