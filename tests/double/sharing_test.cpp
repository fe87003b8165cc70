#include <glad/gl.h>

#include <optional>
#include <thread>

#include "demos/platform/headless_context.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/shared_buffer.hpp"
#include "tests/double/on_double.hpp"

namespace spindrift::test {
namespace {

using cuda_double::Faults;
using testing::HasSubstr;

const SeaSettings small{.resolution = 16};

/// The double beside a real OpenGL context.
class GlSharing : public OnDouble {
 protected:
  [[nodiscard]] Engine make_engine(const CudaOptions& cuda = {}, bool timings = false) const {
    DeviceOptions device = options(cuda);
    device.timings = timings;
    return Engine({.gl_loader = demo::HeadlessContext::loader(), .device = device});
  }

  /// Of four floats, all 0.
  static GLuint make_buffer() {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 4 * sizeof(float), std::vector<float>(4).data(), 0);
    return buffer;
  }

  void destroy_gl() { gl_.reset(); }

 private:
  std::unique_ptr<demo::HeadlessContext> gl_ = std::make_unique<demo::HeadlessContext>();
};

TEST_F(GlSharing, TheGpuThatGlRunsOnIsChosen) {
  cuda_double::set({.gpus = 2, .gl_gpu = 1});
  for (const bool private_context : {false, true}) {
    const Engine engine = make_engine({.private_context = private_context});
    EXPECT_EQ(engine.device().info().ordinal, 1);
    const Ocean ocean(engine, small);
    EXPECT_EQ(ocean.sharing(), Sharing::mapped) << ocean.reason();
  }
  EXPECT_EQ(Device(options()).info().ordinal, 0);
}

TEST_F(GlSharing, WhatCannotBeSharedIsCopiedWithOneReason) {
  for (const auto& [faults, cause] : std::vector<std::pair<Faults, const char*>>{
           {{.gpus = 2, .gl_gpu = 1}, "another GPU"},
           {{.gl_gpu = -1}, "does not run on a GPU that CUDA can share"},
           {{.no_gl_functions = 1}, "does not run on a GPU that CUDA can share"},
           {{.register_error = 304}, "cuGraphicsGLRegisterBuffer gave 304"},
           {{.map_error = 999}, "cuGraphicsMapResources gave 999"}}) {
    SCOPED_TRACE(cause);
    cuda_double::set(faults);
    const Engine engine = make_engine({.ordinal = 0});
    Ocean ocean(engine, small, {.storage = Storage::buffer});
    ocean.update(1);
    EXPECT_EQ(ocean.sharing(), Sharing::copied);
    EXPECT_THAT(ocean.reason(), testing::AllOf(HasSubstr(cause), testing::Not(HasSubstr("\n")),
                                               HasSubstr(engine.gl_info().renderer)));

    const GLuint buffer = make_buffer();
    SharedBuffer shared(engine, buffer);
    EXPECT_EQ(shared.reason(), ocean.reason());
    shared.with_range<float>(1, 2, [&](DeviceView<float> range) {
      upload(engine.device(), std::vector<float>{5, 6}, range);
    });
    std::vector<float> seen(4);
    glGetNamedBufferSubData(buffer, 0, 4 * sizeof(float), seen.data());
    EXPECT_THAT(seen, testing::ElementsAre(0, 5, 6, 0));
    EXPECT_THAT(cuda_double::report().handles, testing::Not(testing::Contains("registration")));
  }
}

TEST_F(GlSharing, AMapThatFailsLaterIsNamedAndTheNextFrameWorks) {
  Ocean ocean(make_engine(), small);
  cuda_double::set({.map_error = 219});
  EXPECT_THAT([&] { ocean.update(1); }, fails_with(ErrorKind::invalid_input, "OpenGL context"));
  cuda_double::set({});
  ocean.update(2);
  EXPECT_GT(cuda_double::report().launches, 0);
  EXPECT_EQ(cuda_double::report().mapped, 0);
}

TEST_F(GlSharing, AResizeThatRunsOutOfMemoryKeepsTheOldOcean) {
  const Engine engine = make_engine();
  for (const OceanOutput& output :
       {OceanOutput{}, OceanOutput{.storage = Storage::buffer}, {.sharing = Sharing::copied}}) {
    Ocean ocean(engine, small, output);
    const unsigned name = ocean.gl_name(Plane::slope);
    const SeaSettings before = ocean.settings();
    fail_each_allocation([&] { ocean.change({.resolution = 32}); },
                         [&] {
                           ocean.update(1);
                           EXPECT_EQ(ocean.settings(), before);
                           EXPECT_EQ(ocean.gl_name(Plane::slope), name);
                           EXPECT_EQ(cuda_double::report().mapped, 0);
                         });
    EXPECT_EQ(ocean.sharing(), output.sharing);
  }
}

TEST_F(GlSharing, ABufferThatRunsOutOfMemoryLeaksNothing) {
  const Engine engine = make_engine();
  const GLuint buffer = make_buffer();
  for (const Sharing sharing : {Sharing::mapped, Sharing::copied}) {
    fail_each_allocation([&] {
      SharedBuffer(engine, buffer, sharing).with_range<float>(0, 4, [](DeviceView<float>) {});
    });
  }
}

TEST_F(GlSharing, AFaultAtAnyLaunchOfAnOceanIsReportedAndLeaksNothing) {
  for (const Sharing sharing : {Sharing::mapped, Sharing::copied}) {
    const auto live = [&] {
      const Engine engine = make_engine({}, true);
      Ocean ocean(engine, small, {.sharing = sharing});
      ocean.update(1);
      engine.device().finish();
    };
    cuda_double::set({});
    live();
    const int launches = cuda_double::report().launches;
    ASSERT_GT(launches, 0);
    for (int faulting = 1; faulting <= launches; ++faulting) {
      cuda_double::set({.faulting_launch = faulting});
      EXPECT_THAT(live, fails_with(ErrorKind::device_lost, "illegal memory access")) << faulting;
      EXPECT_THAT(cuda_double::report().handles, testing::IsEmpty()) << faulting;
    }
  }
}

TEST_F(GlSharing, RegistrationsThatAWorkerLeftEndAtTheNextCall) {
  const Engine engine = make_engine();
  std::optional<Ocean> ocean(std::in_place, engine, small);
  std::optional<SharedBuffer> shared(std::in_place, engine, make_buffer());
  const GLuint texture = ocean->gl_name(Plane::slope);
  std::thread([&] {
    ocean.reset();
    shared.reset();
  }).join();
  EXPECT_THAT(cuda_double::report().handles, testing::Contains("registration").Times(4));
  EXPECT_TRUE(glIsTexture(texture));
  engine.require_context();
  EXPECT_THAT(cuda_double::report().handles, testing::Not(testing::Contains("registration")));
  EXPECT_FALSE(glIsTexture(texture));
}

TEST_F(GlSharing, EveryHandleIsGivenBackWhenGlGoesFirst) {
  {
    const Engine engine = make_engine();
    const Ocean ocean(engine, small);
    const SharedBuffer shared(engine, make_buffer());
    EXPECT_THAT(cuda_double::report().handles, testing::Contains("registration").Times(4));
    destroy_gl();
  }
  EXPECT_THAT(cuda_double::report().handles, testing::IsEmpty());
}

}  // namespace
}  // namespace spindrift::test
