#include <glad/gl.h>

#include <algorithm>

#include "spindrift/gauge.hpp"
#include "spindrift/renderer.hpp"
#include "spindrift/wake.hpp"
#include "tests/embed/c_support.hpp"
#include "tests/gl/second_context.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {
namespace {

class CInOpenGl : public InOpenGl {
 protected:
  void TearDown() override { EXPECT_EQ(glGetError(), GL_NO_ERROR); }

  static Owner<SpindriftDevice> make_device() {
    return c_device(options().backend, demo::HeadlessContext::loader());
  }

  static GLuint make_texture(int side) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA32F, side, side);
    glClearTexImage(texture, 0, GL_RGBA, GL_FLOAT, nullptr);
    return texture;
  }

  static std::vector<float> texels_of(GLuint texture, std::size_t count) {
    std::vector<float> values(4 * count);
    glGetTextureImage(texture, 0, GL_RGBA, GL_FLOAT, static_cast<GLsizei>(bytes_in(values)),
                      values.data());
    return values;
  }
};

SPINDRIFT_RUN_ON(CInOpenGl, both_backends());

TEST_P(CInOpenGl, AnOceanHasTheTexelsOfItsTwinAndAGaugeFollowsIt) {
  const Engine engine = make_engine();
  Ocean twin(engine, {.wind_speed = 13, .resolution = 16}, {.precision = Precision::float16});
  twin.update(2.53);

  SpindriftSeaSettings settings = small_c_sea();
  auto output = fresh(spindrift_ocean_output_init);
  output.number = SPINDRIFT_FLOAT16;
  const auto ocean = SPINDRIFT_MAKE(ocean, make_device().get(), &settings, &output);
  const auto gauge = make(spindrift_gauge_create_for_ocean, spindrift_gauge_destroy, ocean.get());
  settings.wind_speed = 13;
  call(spindrift_ocean_change, ocean.get(), &settings);
  call(spindrift_ocean_compute, ocean.get(), 2.53);
  call(spindrift_ocean_publish, ocean.get());
  SpindriftOceanInfo info;
  call(spindrift_ocean_info, ocean.get(), &info, sizeof info);
  EXPECT_EQ(info.seconds, 2.53);
  EXPECT_EQ(info.foam_blend, twin.foam_blend());
  EXPECT_EQ(info.sharing, static_cast<int32_t>(best_sharing(engine)));
  for (const Plane plane : {Plane::displacement, Plane::slope}) {
    EXPECT_TRUE(texels_of(info.gl_names[static_cast<int>(plane)], 4 * 16 * 16) ==
                texels_of(twin.gl_name(plane), 4 * 16 * 16));
  }
  const SpindriftPlace place{3, 4};
  SpindriftWater water{};
  call(spindrift_reading_water,
       make(spindrift_gauge_ask, spindrift_reading_destroy, gauge.get(), &place, 1, 1.0).get(),
       &water, 1);
  EXPECT_EQ(water.height, Gauge(twin).ask(std::array{Place{3, 4}}, 1).water()[0].height);
}

TEST_P(CInOpenGl, AnotherContextIsRefusedAndKeepsItsTextures) {
  const SpindriftSeaSettings settings = small_c_sea();
  auto ocean = SPINDRIFT_MAKE(ocean, make_device().get(), &settings, nullptr);
  SpindriftOceanInfo info;
  call(spindrift_ocean_info, ocean.get(), &info, sizeof info);
  {
    const SecondContext second;
    while (make_texture(1) < std::ranges::max(info.gl_names)) {
    }
    SPINDRIFT_EXPECT_REFUSAL("Another OpenGL context",
                             call(spindrift_ocean_update, ocean.get(), 1.0));
    ocean.reset();
    EXPECT_TRUE(std::ranges::all_of(info.gl_names, glIsTexture));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
  }
  const auto later = make_device();
  EXPECT_TRUE(std::ranges::none_of(info.gl_names, glIsTexture));
}

TEST_P(CInOpenGl, TheRendererDrawsThePictureOfItsTwin) {
  constexpr int side = 32;
  const GLuint picture = make_texture(side);
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, picture, 0);
  const Camera camera{.position = {1, 6, 2},
                      .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0}};

  const auto device = make_device();
  const SpindriftSeaSettings settings = small_c_sea();
  const auto ocean = SPINDRIFT_MAKE(ocean, device.get(), &settings, nullptr);
  call(spindrift_ocean_update, ocean.get(), 1.0);
  auto patch = fresh(spindrift_wake_settings_init);
  patch.resolution = 32;
  const auto wake = SPINDRIFT_MAKE(wake, device.get(), &patch);
  call(spindrift_wake_splash, wake.get(), 0, -20, 20, 2);
  call(spindrift_wake_advance, wake.get(), 0.1, 0, 0, nullptr, 0);
  GLuint wake_texture = 0;
  call(spindrift_wake_publish, wake.get(), &wake_texture);
  EXPECT_TRUE(glIsTexture(wake_texture));
  const SpindriftLook look{sizeof look, 0, -80, 12, 0.2, 9, {0.01, 0.03, 0.02}, 7, 0.5, 0.1};
  auto view = fresh(spindrift_view_init);
  std::ranges::copy(camera.position, view.position);
  std::ranges::copy(camera.projection, view.projection);
  view.framebuffer = framebuffer;
  view.x = 2;
  view.y = 3;
  view.width = 30;
  view.height = 20;
  call(spindrift_renderer_draw, SPINDRIFT_MAKE(renderer, device.get(), SPINDRIFT_QUALITY_LOW).get(),
       ocean.get(), wake.get(), &view, &look);
  const std::vector<float> drawn = texels_of(picture, side * side);
  EXPECT_GT(drawn.at(4 * (side * 20 + 10)), 0);

  glClearTexImage(picture, 0, GL_RGBA, GL_FLOAT, nullptr);
  const Engine engine = make_engine();
  Ocean twin(engine, {.resolution = 16});
  twin.update(1);
  Wake twin_wake(engine, {.resolution = 32});
  twin_wake.splash({0, -20}, 20, 2);
  twin_wake.advance(0.1, {});
  twin_wake.publish();
  Renderer(engine, RenderQuality::low)
      .draw(twin, camera, {framebuffer, 30, 20, 2, 3},
            {Look{-80, 12, 0.2, 9, {0.01, 0.03, 0.02}, 7, 0.5, 0.1}, &twin_wake});
  EXPECT_TRUE(drawn == texels_of(picture, side * side));
}

TEST_P(CInOpenGl, TheSamplerBindsTheOceanForTheHostsShader) {
  const auto device = make_device();
  const SpindriftSeaSettings settings = small_c_sea();
  const auto ocean = SPINDRIFT_MAKE(ocean, device.get(), &settings, nullptr);
  const auto sampler = SPINDRIFT_MAKE(sampler, device.get());
  std::array<const char*, 3> source{"#version 450\n", nullptr,
                                    "layout(local_size_x = 1) in;\nvoid main() {}\n"};
  call(spindrift_sampler_glsl, sampler.get(), &source[1]);
  EXPECT_THAT(source[1], testing::HasSubstr("spindrift"));
  const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, source.data());
  call(spindrift_sampler_bind, sampler.get(), program, ocean.get(), nullptr, 0, 0, 5);
  SpindriftOceanInfo info;
  call(spindrift_ocean_info, ocean.get(), &info, sizeof info);
  GLint bound = 0;
  glActiveTexture(GL_TEXTURE5);
  glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &bound);
  EXPECT_EQ(bound, info.gl_names[0]);
}

TEST_P(CInOpenGl, APlanLandsInABufferAndAFilterInATexture) {
  const auto device = make_device();
  auto shape = fresh(spindrift_plan_options_init);
  shape.shape[0] = 2;
  const auto plan = SPINDRIFT_MAKE(plan, device.get(), &shape);
  std::array<float, 5> values{9, 3, 0, 1, 0};
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferStorage(buffer, sizeof values, values.data(), 0);
  const SpindriftBufferUse transform = [](void* user, void* address, uint64_t bytes) {
    call(spindrift_plan_run_in_place, static_cast<SpindriftPlan*>(user), SPINDRIFT_DEVICE_MEMORY,
         address, bytes);
  };
  call(spindrift_buffer_with_range, SPINDRIFT_MAKE(buffer, device.get(), buffer).get(), 4, 16,
       transform, plan.get());
  glGetNamedBufferSubData(buffer, 0, sizeof values, values.data());
  EXPECT_THAT(values, testing::ElementsAre(9, 4, 0, 2, 0));

  auto ends = fresh(spindrift_filter_options_init);
  ends.width = ends.height = 1;
  ends.output.gl_texture = make_texture(1);
  call(spindrift_filter_run, SPINDRIFT_MAKE(filter, device.get(), &ends, nullptr).get(),
       SPINDRIFT_HOST_MEMORY, std::vector<float>{1, 2, 3, 4}.data(), 16, nullptr, 0);
  EXPECT_THAT(texels_of(ends.output.gl_texture, 1), testing::ElementsAre(1, 2, 3, 4));
}

}  // namespace
}  // namespace spindrift::test
