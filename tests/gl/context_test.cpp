// Objects remember their OpenGL context, and leave every other alone.

#include <glad/gl.h>

#include <EGL/egl.h>

#include <functional>
#include <set>
#include <thread>

#include "spindrift/filter.hpp"
#include "spindrift/renderer.hpp"
#include "spindrift/sea_sampler.hpp"
#include "spindrift/shared_buffer.hpp"
#include "spindrift/wake.hpp"
#include "tests/gl/second_context.hpp"
#include "tests/support/gl_buffer.hpp"
#include "tests/support/in_opengl.hpp"
#include "tests/support/odd_state.hpp"

namespace spindrift::test {
namespace {

constexpr int side = 16;
const SeaSettings small{.resolution = 16};
const Camera camera{.projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2F, 0}};
constexpr const char* another = "Another OpenGL context than the engine's is current";
constexpr const char* none = "no current OpenGL context";

using Names = std::set<std::pair<std::string, GLuint>>;

// A driver may keep the program that drew last, and its shaders, until the next draw. So these two
// leave out what is flagged for deletion.
GLboolean is_live_program(GLuint name) {
  GLint deleted = GL_TRUE;
  if (glIsProgram(name) == GL_TRUE) {
    glGetProgramiv(name, GL_DELETE_STATUS, &deleted);
  }
  return deleted == GL_FALSE;
}

GLboolean is_live_shader(GLuint name) {
  GLint deleted = GL_TRUE;
  if (glIsShader(name) == GL_TRUE) {
    glGetShaderiv(name, GL_DELETE_STATUS, &deleted);
  }
  return deleted == GL_FALSE;
}

/// All objects that the current context has.
Names live_names() {
  Names names;
  for (const auto& [kind, is_one] : {std::pair("buffer", glIsBuffer),
                                     {"framebuffer", glIsFramebuffer},
                                     {"program", is_live_program},
                                     {"query", glIsQuery},
                                     {"sampler", glIsSampler},
                                     {"shader", is_live_shader},
                                     {"texture", glIsTexture},
                                     {"vertex array", glIsVertexArray}}) {
    for (GLuint name = 1; name < 500; ++name) {
      if (is_one(name) == GL_TRUE) {
        names.emplace(kind, name);
      }
    }
  }
  return names;
}

/// Takes the names that our objects have in their own context.
void make_many_objects() {
  std::array<GLuint, 100> names{};
  glCreateBuffers(names.size(), names.data());
  glCreateFramebuffers(names.size(), names.data());
  glCreateQueries(GL_TIMESTAMP, names.size(), names.data());
  glCreateSamplers(names.size(), names.data());
  glCreateTextures(GL_TEXTURE_2D_ARRAY, names.size(), names.data());
  glCreateVertexArrays(names.size(), names.data());
  std::ranges::generate(names, glCreateProgram);
}

/// What the host lends.
struct HostObjects {
  HostObjects() {
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA32F, side, side);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
  }

  [[nodiscard]] RenderTarget target() const { return {framebuffer, side, side}; }
  [[nodiscard]] std::vector<float> pixels() const {
    std::vector<float> rgba(4 * side * side);
    glGetTextureImage(texture, 0, GL_RGBA, GL_FLOAT, 4 * side * side * sizeof(float), rgba.data());
    return rgba;
  }

  GLuint texture = 0;
  GLuint framebuffer = 0;
  GLuint buffer = make_buffer(std::vector<float>(4));
  GLuint program = glCreateShaderProgramv(GL_VERTEX_SHADER, 1,
                                          std::array{"#version 330\nvoid main() {}"}.data());
};

/// One of each class that has something in OpenGL.
struct AllObjects {
  using Calls = std::map<std::string, std::function<void()>>;

  AllObjects(Engine its_engine, const HostObjects& lent)
      : engine(std::move(its_engine)), host(lent) {}

  /// Each that needs OpenGL.
  Calls calls() {
    return {{"Engine::require_context", [this] { engine.require_context(); }},
            {"Ocean", [this] { Ocean(engine, small); }},
            {"Ocean::update", [this] { ocean.update(1); }},
            {"Ocean::publish", [this] { ocean.publish(); }},
            {"Ocean::change", [this] { ocean.change({.wind_speed = 9, .resolution = 16}); }},
            {"Wake", [this] { Wake(engine, {.resolution = 16}); }},
            {"Wake::publish", [this] { wake.publish(); }},
            {"Filter", [this] { Filter(engine, {side, side, {.gl_texture = host.texture}}); }},
            {"Filter::run", [this] { filter.run(); }},
            {"SharedBuffer", [this] { SharedBuffer(engine, host.buffer); }},
            {"with_range", [this] { shared.with_range<float>(0, 4, [](DeviceView<float>) {}); }},
            {"GlTimer", [this] { GlTimer(engine, "other"); }},
            {"GlTimer::begin", [this] { timer.begin(); }},
            {"GlTimer::end", [this] { timer.end(); }},
            {"GlTimer::collect", [this] { timer.collect(); }},
            {"Mesh", [this] { Mesh(engine, std::array<MeshVertex, 3>{}); }},
            {"SeaSampler", [this] { SeaSampler{engine}; }},
            {"Renderer::draw", [this] { renderer.draw(ocean, camera, host.target()); }},
            {"SeaSampler::bind", [this] { sampler.bind(host.program, ocean); }}};
  }

  void expect_refusals(const std::string& words) {
    for (const auto& [name, call] : calls()) {
      EXPECT_THAT(call, refused(words)) << name;
    }
    EXPECT_THAT([this] { Renderer{engine}; }, refused(words));
  }

  Engine engine;
  HostObjects host;
  Ocean ocean{engine, small};
  Wake wake{engine, {.resolution = 16}};
  Filter filter{engine, {side, side, {.gl_texture = host.texture}, {.gl_texture = host.texture}}};
  SharedBuffer shared{engine, host.buffer};
  GlTimer timer{engine, "all"};
  Mesh mesh{engine, std::array<MeshVertex, 3>{}};
  SeaSampler sampler{engine};
  Renderer renderer{engine, RenderQuality::low};
};

/// Expects `work` to leave the current context's objects, state and error flag as they were.
void expect_untouched(const std::function<void()>& work) {
  const Names names = live_names();
  const GlState state = current_state();
  ASSERT_EQ(glGetError(), GL_NO_ERROR);
  work();
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  EXPECT_EQ(live_names(), names);
  EXPECT_THAT(current_state(), testing::ContainerEq(state));
}

using GlContexts = InOpenGl;
SPINDRIFT_RUN_ON(GlContexts, both_backends());

TEST_P(GlContexts, CallsUnderAnotherContextOrNoneAreRefusedAndChangeNothing) {
  AllObjects all(make_engine(), HostObjects());
  for (const auto kind : {SecondContext::Kind::separate, SecondContext::Kind::sharing}) {
    const SecondContext second(kind);
    make_many_objects();
    expect_untouched([&] { all.expect_refusals(another); });
    glLineWidth(-1);
    all.expect_refusals(another);
    EXPECT_EQ(glGetError(), GL_INVALID_VALUE);
  }
  std::thread([&] { all.expect_refusals(none); }).join();

  all.ocean.publish();
  EXPECT_EQ(all.ocean.seconds(), 0);
  EXPECT_EQ(all.ocean.settings().wind_speed, small.wind_speed);
  for (const auto& [name, call] : all.calls()) {
    EXPECT_NO_THROW(call()) << name;
  }
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(GlContexts, AContextOfOpenGlEsIsRefusedWithoutAnError) {
  Ocean ocean(make_engine(), small);
  const SecondContext embedded(SecondContext::Kind::embedded);
  GLuint array = 0;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  EXPECT_THAT([&] { ocean.update(1); }, refused(another));
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(GlContexts, WhatIsDestroyedElsewhereIsFreedAtTheNextCall) {
  const Engine engine = make_engine();
  const HostObjects host;
  Ocean survivor(engine, small);
  using Destroy = std::function<void()>;
  const auto under = [](SecondContext::Kind kind) {
    return [kind](const Destroy& destroy) {
      const SecondContext second(kind);
      make_many_objects();
      expect_untouched(destroy);
    };
  };
  for (const std::function<void(const Destroy&)>& elsewhere :
       std::vector<std::function<void(const Destroy&)>>{
           [](const Destroy& destroy) { std::thread(destroy).join(); },
           under(SecondContext::Kind::separate)}) {
    const Names before = live_names();
    const std::size_t memory = engine.device().state().memory_in_use;
    std::optional<AllObjects> all(std::in_place, engine, host);
    all->renderer.draw(all->ocean, camera, host.target());
    elsewhere([&] { all.reset(); });
    EXPECT_EQ(engine.device().state().memory_in_use, memory);
    EXPECT_GT(live_names().size(), before.size());
    survivor.update(1);
    EXPECT_EQ(live_names(), before);
  }
  std::optional<Ocean> ocean(std::in_place, engine, small);
  const GLuint texture = ocean->gl_name(Plane::slope);
  under(SecondContext::Kind::sharing)([&] { ocean.reset(); });
  survivor.publish();
  EXPECT_FALSE(glIsTexture(texture));
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(GlContexts, ABufferCanBeSharedAgainAfterItsFirstUserWentOnAWorker) {
  const Engine engine = make_engine();
  const GLuint buffer = make_buffer(std::vector<float>(4));
  for (int life = 0; life < 3; ++life) {
    std::optional<SharedBuffer> shared(std::in_place, engine, buffer);
    EXPECT_EQ(shared->sharing(), best_sharing(engine)) << shared->reason();
    std::thread([&] { shared.reset(); }).join();
  }
}

TEST_P(GlContexts, ALaterEngineFreesWhatAnEarlierOneLeft) {
  const Names before = live_names();
  std::optional<Ocean> ocean(std::in_place, make_engine(), small);
  const GLuint texture = ocean->gl_name(Plane::slope);
  std::thread([&] { ocean.reset(); }).join();
  EXPECT_TRUE(glIsTexture(texture));
  {
    const Engine later = make_engine();
    EXPECT_FALSE(glIsTexture(texture));
  }
  EXPECT_EQ(live_names(), before);
}

TEST_P(GlContexts, WorkersMayDestroyWhileFramesGoOn) {
  const Engine engine = make_engine();
  Ocean survivor(engine, small);
  const Names before = live_names();
  {
    std::vector<std::jthread> workers;
    for (int frame = 0; frame < 10; ++frame) {
      workers.emplace_back([](Ocean /*destroyed_here*/) {}, Ocean(engine, small));
      survivor.update(frame);
    }
  }
  survivor.publish();
  EXPECT_EQ(live_names(), before);
}

TEST_P(GlContexts, TheSuccessorOfADestroyedContextIsAnother) {
  std::optional<AllObjects> all(std::in_place, make_engine(), HostObjects());
  destroy_gl();
  const demo::HeadlessContext successor;  // It often gets the same handle.
  const Engine engine = make_engine();    // And this the same names as the first engine.
  make_many_objects();
  expect_untouched([&] {
    all->expect_refusals(another);
    all.reset();
    engine.require_context();
  });
}

TEST_P(GlContexts, AContextMayMoveToAnotherThread) {
  Ocean ocean(make_engine(), small);
  EGLDisplay display = eglGetCurrentDisplay();
  EGLContext context = eglGetCurrentContext();
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  std::thread([&] {
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    EXPECT_NO_THROW(ocean.update(3));
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }).join();
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
  EXPECT_EQ(ocean.seconds(), 3);
}

TEST_P(GlContexts, ARendererDrawsTheOceansOfItsShareGroupAndNoOthers) {
  AllObjects all(make_engine(), HostObjects());
  all.renderer.draw(all.ocean, camera, all.host.target(), {.wake = &all.wake});
  const std::vector<float> expected = all.host.pixels();
  const std::array models{Model{.mesh = &all.mesh}};
  {
    const SecondContext second(SecondContext::Kind::sharing);
    const HostObjects host;
    Renderer renderer(make_engine(), RenderQuality::low);
    renderer.draw(all.ocean, camera, host.target(), {.wake = &all.wake});
    EXPECT_THAT(host.pixels(), testing::Pointwise(testing::FloatNear(1e-3F), expected));
    EXPECT_THAT([&] { renderer.draw(all.ocean, camera, host.target(), {.models = models}); },
                refused("mesh belongs to another OpenGL context"));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
  }
  const SecondContext second(SecondContext::Kind::separate);
  AllObjects own(make_engine(), HostObjects());
  expect_untouched([&] {
    EXPECT_THAT([&] { own.renderer.draw(all.ocean, camera, own.host.target()); },
                refused("ocean belongs to another OpenGL context"));
    EXPECT_THAT([&] { own.sampler.bind(own.host.program, all.ocean); },
                refused("ocean belongs to another OpenGL context"));
    EXPECT_THAT([&] { own.sampler.bind(own.host.program, own.ocean, {.wake = &all.wake}); },
                refused("wake belongs to another OpenGL context"));
  });
}

}  // namespace
}  // namespace spindrift::test
