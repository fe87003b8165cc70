// What a host may count on: its state and its error flag stay, and OpenGL 3.3 will do.

#include <glad/gl.h>

#include <algorithm>
#include <functional>
#include <map>

#include "spindrift/filter.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/renderer.hpp"
#include "spindrift/shared_buffer.hpp"
#include "spindrift/wake.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {
namespace {

constexpr int side = 32;
using Settings = std::vector<std::pair<GLenum, GLint>>;

const Settings odd_pixel_store{
    {GL_UNPACK_ALIGNMENT, 8},   {GL_UNPACK_ROW_LENGTH, 77}, {GL_UNPACK_IMAGE_HEIGHT, 99},
    {GL_UNPACK_SKIP_PIXELS, 1}, {GL_UNPACK_SKIP_ROWS, 2},   {GL_UNPACK_SKIP_IMAGES, 3},
    {GL_UNPACK_SWAP_BYTES, 1},  {GL_PACK_ALIGNMENT, 8},     {GL_PACK_ROW_LENGTH, 55},
    {GL_PACK_SKIP_PIXELS, 3},   {GL_PACK_SKIP_ROWS, 1},     {GL_PACK_SWAP_BYTES, 1}};
const Settings buffer_bindings{{GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
                               {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                               {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                               {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
                               {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
                               {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
                               {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
                               {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
                               {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING}};
constexpr std::array switches{
    GL_BLEND,          GL_FRAMEBUFFER_SRGB,   GL_SCISSOR_TEST,
    GL_CULL_FACE,      GL_STENCIL_TEST,       GL_RASTERIZER_DISCARD,
    GL_DEPTH_CLAMP,    GL_PRIMITIVE_RESTART,  GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_CLIP_DISTANCE0, GL_POLYGON_OFFSET_FILL};
constexpr int texture_units = 16;

GLuint make_texture(GLenum target, GLenum format) {
  GLuint texture = 0;
  glCreateTextures(target, 1, &texture);
  if (target == GL_TEXTURE_2D) {
    glTextureStorage2D(texture, 1, format, side, side);
  } else {
    glTextureStorage3D(texture, 1, format, side, side, 1);
  }
  return texture;
}

GLuint make_buffer(const std::vector<float>& values) {
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferStorage(buffer, std::ssize(values) * 4, values.data(), 0);
  return buffer;
}

void set_odd_state() {
  GLuint name = 0;
  glCreateVertexArrays(1, &name);
  glBindVertexArray(name);
  for (const GLenum target : {GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER}) {
    glCreateFramebuffers(1, &name);
    glBindFramebuffer(target, name);
  }
  for (const auto& [what, value] : odd_pixel_store) {
    glPixelStorei(what, value);
  }
  for (GLuint index = 0; index < 4; ++index) {
    glBindBufferRange(GL_UNIFORM_BUFFER, index, make_buffer(std::vector<float>(1024)), 256, 16);
  }
  for (const auto& [target, binding] : buffer_bindings) {
    glBindBuffer(target, make_buffer({1}));
  }
  for (GLuint unit = 0; unit < texture_units; ++unit) {
    glCreateSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glBindSampler(unit, name);
    glBindTextureUnit(unit, make_texture(GL_TEXTURE_2D, GL_R8));
    glBindTextureUnit(unit, make_texture(GL_TEXTURE_2D_ARRAY, GL_R8));
  }
  std::ranges::for_each(switches, glEnable);
  glActiveTexture(GL_TEXTURE5);
  glBlendFunc(GL_ZERO, GL_ONE);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  glDepthMask(GL_FALSE);
  glDepthFunc(GL_NEVER);
  glDepthRange(0.75, 0.25);
  glStencilFunc(GL_NEVER, 1, 1);
  glFrontFace(GL_CW);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
  glViewport(3, 4, 5, 6);
  glScissor(1, 2, 3, 4);
}

/// By the enum and the unit or index.
using State = std::map<std::pair<GLenum, GLuint>, std::array<GLfloat, 4>>;

State current_state() {
  State state;
  const auto note = [&](GLenum what, GLuint unit = 0) {
    glGetFloatv(what, state[{what, unit}].data());
  };
  for (const auto& [what, value] : odd_pixel_store) {
    note(what);
  }
  for (const auto& [target, binding] : buffer_bindings) {
    note(binding);
  }
  std::ranges::for_each(switches, note);
  for (const GLenum what : {GL_VERTEX_ARRAY_BINDING,
                            GL_DRAW_FRAMEBUFFER_BINDING,
                            GL_READ_FRAMEBUFFER_BINDING,
                            GL_RENDERBUFFER_BINDING,
                            GL_CURRENT_PROGRAM,
                            GL_ACTIVE_TEXTURE,
                            GL_BLEND_SRC_RGB,
                            GL_COLOR_WRITEMASK,
                            GL_COLOR_CLEAR_VALUE,
                            GL_DEPTH_TEST,
                            GL_DEPTH_WRITEMASK,
                            GL_DEPTH_FUNC,
                            GL_DEPTH_RANGE,
                            GL_DEPTH_CLEAR_VALUE,
                            GL_STENCIL_FUNC,
                            GL_FRONT_FACE,
                            GL_POLYGON_MODE,
                            GL_PROVOKING_VERTEX,
                            GL_VIEWPORT,
                            GL_SCISSOR_BOX,
                            GL_CLIP_DEPTH_MODE,
                            GL_DITHER,
                            GL_MULTISAMPLE}) {
    note(what);
  }
  const auto active = static_cast<GLenum>(state[{GL_ACTIVE_TEXTURE, 0}][0]);
  for (GLuint unit = 0; unit < texture_units; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    for (const GLenum what :
         {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_3D,
          GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_SAMPLER_BINDING}) {
      note(what, unit);
    }
    for (const GLenum what : {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                              GL_IMAGE_BINDING_NAME, GL_SHADER_STORAGE_BUFFER_BINDING}) {
      GLint64 value = 0;
      glGetInteger64i_v(what, unit % 8, &value);
      state[{what, unit + 1}] = {static_cast<float>(value)};
    }
  }
  glActiveTexture(active);
  return state;
}

/// Calls each entry point that has to do with OpenGL, and gives what they made. `after` gets the
/// name of each step.
std::vector<float> tour(const EngineOptions& options,
                        const std::function<void(const char*)>& after) {
  const GLuint picture = make_texture(GL_TEXTURE_2D, GL_RGBA32F);
  const GLuint blurred = make_texture(GL_TEXTURE_2D, GL_RGBA32F);
  const GLuint buffer = make_buffer(std::vector<float>(4 * side * side));
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, picture, 0);
  glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT,
                            make_texture(GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F), 0);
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
  set_odd_state();
  const State before = current_state();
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
