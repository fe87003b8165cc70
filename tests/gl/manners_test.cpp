// What a host may count on: its state and its error flag stay, and OpenGL 3.3 will do.

#include <glad/gl.h>

#include <algorithm>
#include <functional>

#include "spindrift/filter.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/renderer.hpp"
#include "spindrift/shared_buffer.hpp"
#include "spindrift/wake.hpp"
#include "tests/support/gl_buffer.hpp"
#include "tests/support/in_opengl.hpp"
#include "tests/support/odd_state.hpp"

namespace spindrift::test {
namespace {

constexpr int side = 32;

GLuint make_texture(GLenum format) {
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 1, format, side, side);
  return texture;
}

/// Calls each entry point that has to do with OpenGL, and gives what they made. `after` gets the
/// name of each step.
std::vector<float> tour(const EngineOptions& options,
                        const std::function<void(const char*)>& after) {
  const GLuint picture = make_texture(GL_RGBA32F);
  const GLuint blurred = make_texture(GL_RGBA32F);
  const GLuint buffer = make_buffer(std::vector<float>(4 * side * side));
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, picture, 0);
  glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, make_texture(GL_DEPTH_COMPONENT32F),
                            0);
  {
    const Engine engine(options);
    GlTimer timer(engine, "tour");
    timer.begin();
    after("Engine and GlTimer");

    Ocean ocean(engine, {.resolution = 16});
    after("Ocean");
    ocean.change({.wind_speed = 15, .resolution = 32});
    ocean.update(2);
    after("Ocean::change and update");
    Wake wake(engine, {.side = 20, .resolution = 32});
    wake.splash({0, -8}, 3, 1);
    wake.advance(0.2, {0, -8});
    wake.publish();
    static_cast<void>(Gauge(ocean).ask(std::array{Place{}}, 2).water());
    after("Wake and Gauge");

    Renderer renderer(engine, RenderQuality::low);
    after("Renderer");
    const Camera camera{.projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2F, 0}};
    renderer.draw(ocean, camera, {framebuffer, side, side}, {.wake = &wake});
    after("Renderer::draw");

    Filter(engine, {side, side, {.gl_texture = picture}, {.gl_texture = blurred}}, {{Gaussian{1}}})
        .run();
    Filter(engine, {side, side, {.gl_texture = blurred}, {.gl_buffer = buffer}}).run();
    after("Filter");
    using Number = std::complex<float>;
    SharedBuffer(engine, buffer).with_range<Number>(1, 64, [&](DeviceView<Number> range) {
      ComplexPlan<float>(engine.device(), Direction::forward, {.shape = {64}}).run_in_place(range);
    });
    after("SharedBuffer");
    EXPECT_THROW(SharedBuffer(engine, 9999), Error);
    EXPECT_THROW(Filter(engine, {side, side, {.gl_texture = 9999}}), Error);
    after("calls that fail");
    timer.end();
    glFinish();
    timer.collect();
  }
  after("the destructors");
  std::vector<float> result(4 * side * side);
  glGetNamedBufferSubData(buffer, 0, std::ssize(result) * 4, result.data());
  return result;
}

/// A loader for a driver that has only OpenGL 3.3, and all extensions but the one named.
template <const std::string_view& Hidden>
GlFunction load_3_3(const char* name) {
  const auto string = [](GLenum what) {
    return what == GL_VERSION ? reinterpret_cast<const GLubyte*>("3.3.0") : glGetString(what);
  };
  const auto listed = [](GLenum what, GLuint index) {
    const GLubyte* found = glGetStringi(what, index);
    return reinterpret_cast<const char*>(found) == Hidden
               ? reinterpret_cast<const GLubyte*>("GL_none")
               : found;
  };
  if (name == std::string_view("glGetString")) {
    return reinterpret_cast<GlFunction>(+string);
  }
  return name == std::string_view("glGetStringi") ? reinterpret_cast<GlFunction>(+listed)
                                                  : demo::HeadlessContext::loader()(name);
}

constexpr std::string_view nothing;
constexpr std::string_view direct_state_access = "GL_ARB_direct_state_access";
constexpr std::string_view compute_shader = "GL_ARB_compute_shader";

class Manners : public InOpenGl {
 protected:
  static std::vector<float> clean_tour(GlLoader loader) {
    return tour({loader, options()},
                [](const char* step) { EXPECT_EQ(glGetError(), GL_NO_ERROR) << step; });
  }
};
SPINDRIFT_RUN_ON(Manners, both_backends());

TEST_P(Manners, OddStateAndAPendingErrorNeitherMatterNorChange) {
  const std::vector<float> expected = clean_tour(demo::HeadlessContext::loader());
  ASSERT_GT(std::ranges::max(expected), 0.1);
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  set_odd_state(framebuffer);
  const GlState before = current_state();
  ASSERT_EQ(glGetError(), GL_NO_ERROR);
  glLineWidth(-1);
  const auto check = [&](const char* step) {
    EXPECT_EQ(glGetError(), GL_INVALID_VALUE) << step;
    EXPECT_THAT(current_state(), testing::ContainerEq(before)) << step;
    EXPECT_EQ(glGetError(), GL_NO_ERROR) << step;
    glLineWidth(-1);
  };
  EXPECT_TRUE(tour({demo::HeadlessContext::loader(), options()}, check) == expected);
}

TEST_P(Manners, OpenGl33WithExtensionsGivesTheSameResults) {
  const std::vector<float> expected = clean_tour(demo::HeadlessContext::loader());
  // NVIDIA's driver gives just the version that is asked for, and Mesa its newest.
  const demo::HeadlessContext old(3, 3);
  EXPECT_THAT(clean_tour(load_3_3<nothing>),
              testing::Pointwise(testing::FloatNear(1e-3F), expected));
}

TEST_P(Manners, AMissingExtensionIsNamed) {
  EXPECT_THAT(
      [] { Engine({load_3_3<direct_state_access>, options()}); },
      fails_with(ErrorKind::unavailable, "4.5, or 3.3 with GL_ARB_direct_state_access, and"));
  const Engine engine({load_3_3<compute_shader>, options()});
  EXPECT_THAT([&] { Renderer{engine}; },
              fails_with(ErrorKind::unavailable, "GL_ARB_compute_shader"));
}

}  // namespace
}  // namespace spindrift::test
