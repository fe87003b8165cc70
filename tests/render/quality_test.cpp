#include "engine/render/quality.hpp"

#include "tests/render/drawing.hpp"
#include "tests/support/odd_state.hpp"

namespace spindrift::test {
namespace {

/// Milliseconds for a frame at each level.
RenderQuality quality_at(std::array<double, 3> times) {
  return render::best_quality([=](RenderQuality quality, render::Seconds limit) {
    return times.at(static_cast<std::size_t>(quality)) <= 1000 * limit.count();
  });
}

TEST(DefaultQuality, IsTheBestThatMovesSmoothly) {
  EXPECT_EQ(quality_at({1, 6, 8}), RenderQuality::high);
  EXPECT_EQ(quality_at({2, 9, 18}), RenderQuality::medium);
  EXPECT_EQ(quality_at({5, 30, 90}), RenderQuality::medium);
  EXPECT_EQ(quality_at({5, 36, 90}), RenderQuality::low);
}

TEST(DefaultQuality, NeverTriesAHigherLevelOnAVerySlowDevice) {
  const auto too_slow = [](RenderQuality quality, render::Seconds /*limit*/) {
    EXPECT_EQ(quality, RenderQuality::low);
    return false;
  };
  EXPECT_EQ(render::best_quality(too_slow), RenderQuality::low);
}

/// It also hides anisotropic filtering, with which llvmpipe takes minutes over a frame.
GlFunction load_as_a_radeon(const char* name) {
  const auto string = [](GLenum what) {
    return what == GL_RENDERER ? reinterpret_cast<const GLubyte*>("AMD Radeon RX Vega 8")
                               : glGetString(what);
  };
  const auto listed = [](GLenum what, GLuint index) {
    const GLubyte* found = glGetStringi(what, index);
    return std::string_view(reinterpret_cast<const char*>(found)).ends_with("anisotropic")
               ? reinterpret_cast<const GLubyte*>("GL_none")
               : found;
  };
  if (name == std::string_view("glGetStringi")) {
    return reinterpret_cast<GlFunction>(+listed);
  }
  return name == std::string_view("glGetString") ? reinterpret_cast<GlFunction>(+string)
                                                 : demo::HeadlessContext::loader()(name);
}

using TimedQuality = Drawing;
SPINDRIFT_RUN_ON(TimedQuality, both_backends());

TEST_P(TimedQuality, ASlowDeviceWithAFastNameGetsLowAndTheHostNoticesNothing) {
  if (!make_engine().gl_info().software) {
    GTEST_SKIP() << "needs an OpenGL that is known to be slow";
  }
  const Engine engine({.gl_loader = load_as_a_radeon, .device = options()});
  ASSERT_FALSE(engine.gl_info().software);
  const Studio studio({8, 8});
  set_odd_state(studio.target().framebuffer);
  const GlState before = current_state();
  EXPECT_EQ(quality_for(engine), RenderQuality::low);
  EXPECT_EQ(current_state(), before);
  EXPECT_EQ(engine.device().state().allocations, 0);
}

}  // namespace
}  // namespace spindrift::test
