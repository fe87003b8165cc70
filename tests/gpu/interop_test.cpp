#include <glad/gl.h>

#include <algorithm>

#include "demos/platform/headless_context.hpp"
#include "fft/cuda/context.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/shared_buffer.hpp"
#include "tests/gpu/on_gpu.hpp"
#include "tests/support/gl_buffer.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::test {
namespace {

/// With an OpenGL context on a GPU that CUDA can share with.
class Interop : public OnGpu {
 protected:
  void SetUp() override {
    OnGpu::SetUp();
    if (IsSkipped()) {
      return;
    }
    renew_gl();
    const std::optional<CUdevice> found = fft::cuda::gl_device(driver());
    if (!found) {
      ASSERT_FALSE(gpu_is_required()) << "OpenGL runs on " << glGetString(GL_RENDERER);
      GTEST_SKIP() << "Needs OpenGL on NVIDIA's driver, not on " << glGetString(GL_RENDERER);
    }
    gpu_ = *found;
  }

  void renew_gl() {
    gl_.reset();
    gl_ = std::make_unique<demo::HeadlessContext>();
  }
  void destroy_gl() { gl_.reset(); }
  [[nodiscard]] CUdevice gpu() const { return gpu_; }

  static Engine make_engine(const CudaOptions& cuda = {}) {
    return Engine({.gl_loader = demo::HeadlessContext::loader(),
                   .device = {.backend = Backend::cuda, .cuda = cuda}});
  }

  /// On a stream that nothing waits for unless it is told to. The context must be current.
  [[nodiscard]] Engine engine_on_a_stream_of(const HostContext& host) const {
    CUstream stream = nullptr;
    driver().check(driver().stream_create(&stream, CU_STREAM_NON_BLOCKING));
    return make_engine({.context = host.get(), .stream = stream});
  }

 private:
  std::unique_ptr<demo::HeadlessContext> gl_;
  CUdevice gpu_ = 0;
};

template <class Value>
std::vector<Value> contents_of(GLuint buffer, std::size_t first, std::size_t count) {
  std::vector<Value> values(count);
  glGetNamedBufferSubData(buffer, static_cast<GLintptr>(first * sizeof(Value)),
                          static_cast<GLsizeiptr>(count * sizeof(Value)), values.data());
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return values;
}

TEST_F(Interop, APlanRunsInAFloatingContextFromCuGlCtxCreateV2) {
  const HostContext host(driver(), "cuGLCtxCreate_v2", gpu());
  driver().check(driver().context_pop(nullptr));
  const Engine engine = make_engine({.context = host.get()});
  EXPECT_EQ(engine.device().info().context_kind, ContextKind::adopted);
  EXPECT_GE(engine.device().info().context_version, 3020);

  const PlanOptions shape{.shape = {256, 128}};
  const ComplexPlan<float> plan(engine.device(), Direction::forward, shape);
  const std::vector<Number> signal = noise<Number>(plan.input_size(), 1);
  const GLuint buffer = make_buffer(std::vector<std::byte>(signal.size() * sizeof(Number)));
  SharedBuffer shared(engine, buffer);
  EXPECT_EQ(shared.sharing(), Sharing::mapped) << shared.reason();
  shared.with_range<Number>(0, signal.size(), [&](DeviceView<Number> all) {
    upload(engine.device(), signal, all);
    plan.run_in_place(all);
  });
  expect_transform_of(signal, shape, contents_of<Number>(buffer, 0, signal.size()));
  EXPECT_THAT(context_stack(driver()), testing::IsEmpty());
}

TEST_F(Interop, AContextFromTheUnversionedSymbolIsRefused) {
  expect_an_old_context_to_be_refused(driver(), {}, gpu());
}

TEST_F(Interop, GlNeverReadsAnOldOrTornTransformFromADelayedStream) {
  const HostContext host(driver(), nullptr, gpu());
  const Engine engine = engine_on_a_stream_of(host);
  const Device& device = engine.device();
  constexpr std::size_t frames = 20;
  const ComplexToRealPlan<float> plan(device, {.shape = {512, 512}, .scaling = Scaling::forward});
  const std::size_t bins = plan.input_size();
  const std::size_t count = plan.output_size();
  const auto bytes = static_cast<GLsizeiptr>(count * sizeof(float));

  // A spectrum of DC alone stamps every element of a frame with that number.
  std::vector<Number> stamps(frames * bins);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    stamps[frame * bins] = static_cast<float>(frame + 1);
  }
  const DeviceArray<Number> spectra(device, stamps.size());
  upload(device, stamps, spectra.view());

  for (const Sharing sharing : {Sharing::mapped, Sharing::copied}) {
    const GLuint buffer = make_buffer(std::vector<std::byte>(bytes));
    const GLuint history = make_buffer(std::vector<std::byte>(frames * bytes));
    SharedBuffer shared(engine, buffer, sharing);
    ASSERT_EQ(shared.sharing(), sharing) << shared.reason();
    for (std::size_t frame = 0; frame < frames; ++frame) {
      shared.with_range<float>(0, count, [&](DeviceView<float> all) {
        delay(device.cuda_stream());
        plan.run(spectra.view().subview(frame * bins, bins), all);
      });
      // Queued like a draw, so that the next frame has to wait for GL in turn.
      glCopyNamedBufferSubData(buffer, history, 0, static_cast<GLintptr>(frame * bytes), bytes);
    }
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const auto [low, high] =
          std::ranges::minmax(contents_of<float>(history, frame * count, count));
      EXPECT_NEAR(low, frame + 1, 1e-3) << to_string(sharing);
      EXPECT_NEAR(high, frame + 1, 1e-3) << to_string(sharing);
    }
  }
}

TEST_F(Interop, GlNeverReadsAnOldOrTornOceanFromADelayedStream) {
  const HostContext host(driver(), nullptr, gpu());
  const Engine engine = engine_on_a_stream_of(host);
  const SeaSettings settings{.resolution = 32};
  Sea sea(engine.device(), settings);
  std::vector<float> fields(sea.field_count());
  std::vector<float> drawn(fields.size() / 2);
  for (const Sharing sharing : {Sharing::mapped, Sharing::copied}) {
    Ocean ocean(engine, settings, {.sharing = sharing});
    ASSERT_EQ(ocean.sharing(), sharing) << ocean.reason();
    for (int frame = 1; frame <= 20; ++frame) {
      delay(engine.device().cuda_stream());
      ocean.update(frame);
      glGetTextureImage(ocean.gl_name(Plane::displacement), 0, GL_RGBA, GL_FLOAT,
                        static_cast<GLsizei>(drawn.size() * sizeof(float)), drawn.data());
      sea.read(frame, fields);
      EXPECT_TRUE(std::equal(drawn.begin(), drawn.end(), fields.begin()))
          << to_string(sharing) << ", frame " << frame;
    }
  }
}

/// One of each object that holds memory of the GPU, each used once.
struct Objects {
  static constexpr std::size_t side = 512;
  static constexpr std::size_t bytes = side * side * sizeof(float);

  Objects(const Engine& engine, GLuint buffer, bool with_ocean)
      : plan(engine.device(), {.shape = {side, side}}),
        spectrum(engine.device(), plan.input_size()),
        shared(engine, buffer) {
    shared.with_range<float>(0, plan.output_size(),
                             [&](DeviceView<float> all) { plan.run(spectrum.view(), all); });
    if (with_ocean) {
      ocean = std::make_unique<Ocean>(engine, SeaSettings{.resolution = 256});
    }
  }

  ComplexToRealPlan<float> plan;
  DeviceArray<std::complex<float>> spectrum;
  SharedBuffer shared;
  std::unique_ptr<Ocean> ocean;
};

TEST_F(Interop, AThousandCyclesLeakNoMemoryOfTheGpu) {
  const HostContext host(driver(), nullptr, gpu());  // It outlives them, and so would their leaks.
  const auto free_bytes = [&] {
    glFinish();
    std::size_t free = 0;
    std::size_t total = 0;
    call_by_name<PFN_cuMemGetInfo_v3020>(driver(), "cuMemGetInfo_v2", &free, &total);
    return static_cast<std::int64_t>(free);
  };
  std::vector<std::int64_t> losses;
  for (int round = 0; round < 20; ++round) {
    const std::int64_t before = free_bytes();
    for (int cycle = 0; cycle < 50; ++cycle) {
      const GLuint buffer = make_buffer(std::vector<std::byte>(Objects::bytes));
      {
        const Objects objects(make_engine({.context = host.get()}), buffer, cycle == 0);
      }
      glDeleteBuffers(1, &buffer);
    }
    losses.push_back(before - free_bytes());
  }
  // Other processes move the figure both ways, while a leak takes from it in every round.
  EXPECT_GE(std::ranges::count_if(losses, [](std::int64_t loss) { return loss <= 0; }), 5)
      << "Bytes lost in each round: " << testing::PrintToString(losses);
}

TEST_F(Interop, ObjectsOutliveTheirGlContextAndANewOneWorks) {
  for (int life = 0; life < 2; ++life) {
    const Engine engine = make_engine();
    {
      const Objects objects(engine, make_buffer(std::vector<std::byte>(Objects::bytes)), true);
      EXPECT_EQ(objects.shared.sharing(), Sharing::mapped) << objects.shared.reason();
      destroy_gl();
    }
    EXPECT_NO_THROW(engine.device().finish());
    EXPECT_EQ(engine.device().state().memory_in_use, 0);
    renew_gl();
  }
}

}  // namespace
}  // namespace spindrift::test
