#include "spindrift/ocean.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <bit>
#include <future>

#include "spindrift/spectrum.hpp"
#include "tests/support/heap_count.hpp"
#include "tests/support/in_opengl.hpp"
#include "tests/support/sea_reference.hpp"

namespace spindrift::test {
namespace {

/// Both planes at one mip level, as OpenGL holds them.
std::vector<float> read_back(const Ocean& ocean, const OceanOutput& output = {}, int level = 0) {
  const SeaSettings settings = ocean.settings();
  const std::size_t side = settings.resolution >> level;
  const std::size_t count = 4 * side * side * settings.tiles.size();
  std::vector<float> fields(2 * count);
  for (const Plane plane : {Plane::displacement, Plane::slope}) {
    float* to = fields.data() + static_cast<int>(plane) * count;
    const auto bytes = static_cast<GLsizei>(count * sizeof(float));
    if (output.storage == Storage::texture) {
      glGetTextureImage(ocean.gl_name(plane), level, GL_RGBA, GL_FLOAT, bytes, to);
    } else if (output.precision == Precision::float32) {
      glGetNamedBufferSubData(ocean.gl_name(plane), 0, bytes, to);
    } else {
      std::vector<_Float16> halves(count);
      glGetNamedBufferSubData(ocean.gl_name(plane), 0, bytes / 2, halves.data());
      std::ranges::transform(halves, to, [](_Float16 half) { return static_cast<float>(half); });
    }
  }
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return fields;
}

std::vector<float> fields_of(const Device& device, const SeaSettings& settings, double seconds) {
  Sea sea(device, settings);
  std::vector<float> fields(sea.field_count());
  sea.read(seconds, fields);
  return fields;
}

std::vector<double> halved(const std::vector<float>& texels, std::size_t side) {
  std::vector<double> means(texels.size() / 4);
  for (std::size_t n = 0; n < texels.size(); ++n) {
    const std::size_t x = n / 4 % side;
    const std::size_t row = n / 4 / side;
    means[(row / 2 * (side / 2) + x / 2) * 4 + n % 4] += texels[n] / 4.0;
  }
  return means;
}

using OceanTexels = InOpenGl;
SPINDRIFT_RUN_ON(OceanTexels, all_targets());

TEST_P(OceanTexels, MatchTheReference) {
  const Engine engine = make_engine();
  // The CPU's large grids are checked without OpenGL; a GPU plans each size differently.
  const int largest = options().backend == Backend::cuda ? 4096 : 64;
  for (int size = 16; size <= largest; size *= 2) {
    const SeaSettings settings =
        white_sea(size, size > 1024 ? std::vector{80.0} : std::vector{500.0, 80.0, 9.0}, size);
    Ocean ocean(engine, settings);
    EXPECT_EQ(ocean.sharing(), best_sharing(engine)) << ocean.reason();
    EXPECT_EQ(ocean.reason().empty(), ocean.sharing() == Sharing::mapped);
    EXPECT_LT(worst_field_error(read_back(ocean), settings, *settings.amplitudes, 0), 2e-6) << size;
    constexpr double later = 30 * 24 * 3600;
    ocean.update(later);
    EXPECT_LT(worst_field_error(read_back(ocean), settings, *settings.amplitudes, later), 1e-4)
        << size;
  }
}

TEST_P(OceanTexels, AreTheSameInEveryKindOfObjectMappedOrCopied) {
  const Engine engine = make_engine();
  for (const SeaSettings& settings : {SeaSettings{.resolution = 64}, white_sea(16, {30}, 1)}) {
    const std::vector<float> exact = fields_of(engine.device(), settings, 2.5);
    std::vector<float> rounded(exact.size());
    std::ranges::transform(exact, rounded.begin(), [](float value) {
      return static_cast<float>(static_cast<_Float16>(value));
    });
    for (int kind = 0; kind < 16; ++kind) {
      const OceanOutput output{static_cast<Storage>(kind & 1),
                               static_cast<Precision>(kind >> 1 & 1), (kind & 4) != 0,
                               static_cast<Sharing>(kind >> 3)};
      Ocean ocean(engine, settings, output);
      ocean.update(2.5);
      EXPECT_EQ(ocean.sharing(), std::max(output.sharing, best_sharing(engine))) << ocean.reason();
      EXPECT_TRUE(read_back(ocean, output) ==
                  (output.precision == Precision::float32 ? exact : rounded))
          << kind;
    }
  }
}

TEST_P(OceanTexels, MipLevelsAreMeansAndTheSameMappedOrCopied) {
  const Engine engine = make_engine();
  for (const unsigned size : {16, 32, 256}) {
    for (const Precision precision : {Precision::float32, Precision::float16}) {
      const SeaSettings settings = white_sea(static_cast<int>(size), {50, 20, 3}, size);
      const Ocean ocean(engine, settings, {.precision = precision});
      const Ocean copied(engine, settings, {.precision = precision, .sharing = Sharing::copied});
      for (int level = 1; level <= std::countr_zero(size); ++level) {
        const std::vector<float> above = read_back(ocean, {}, level - 1);
        const std::vector<float> texels = read_back(ocean, {}, level);
        const double largest = std::max(std::ranges::max(above), -std::ranges::min(above));
        const double tolerance = largest * (precision == Precision::float32 ? 2e-7 : 1e-3);
        ASSERT_THAT(texels, testing::Pointwise(testing::DoubleNear(tolerance),
                                               halved(above, size >> (level - 1))));
        ASSERT_TRUE(texels == read_back(copied, {}, level)) << size << ", level " << level;
      }
    }
  }
}

using OceanFrames = InOpenGl;
SPINDRIFT_RUN_ON(OceanFrames, both_backends());

TEST_P(OceanFrames, MapOnceAndNeitherAllocateNorCompileNorWait) {
  DeviceOptions timed = options();
  timed.timings = true;
  const Engine engine = make_engine(timed);
  Ocean ocean(engine, {.resolution = 64});
  const DeviceState before = engine.device().state();
  const std::size_t heap_before = heap_allocations();
  constexpr unsigned frames = 100;
  for (unsigned frame = 0; frame < frames; ++frame) {
    ocean.update(frame / 60.0);
  }
  EXPECT_EQ(heap_allocations(), heap_before);
  const DeviceState after = engine.device().state();
  EXPECT_EQ(after.allocations, before.allocations);
  EXPECT_EQ(after.compilations, before.compilations);
  if (ocean.sharing() == Sharing::mapped) {
    EXPECT_EQ(after.maps - before.maps, frames);
    EXPECT_EQ(after.unmaps - before.unmaps, frames);
    EXPECT_EQ(after.host_waits, before.host_waits);
  }

  engine.device().finish();
  std::vector<std::string> stages;
  for (const StageTiming& stage : engine.device().timings().summary()) {
    stages.push_back(stage.name);
    EXPECT_GT(stage.p99_us, 0) << stage.name;
  }
  EXPECT_THAT(stages,
              testing::IsSupersetOf({"columns", "rows", "mips",
                                     ocean.sharing() == Sharing::mapped ? "map" : "upload"}));
}

TEST_P(OceanFrames, AWorkerComputesButOnlyTheGlThreadPublishes) {
  const Engine engine = make_engine();
  const SeaSettings settings{.resolution = 32};
  Ocean ocean(engine,
              std::async(std::launch::async, [&] { return Sea(engine.device(), settings); }).get());
  std::async(std::launch::async, [&] {
    ocean.compute(4);
    EXPECT_THAT([&] { ocean.publish(); },
                fails_with(ErrorKind::invalid_input, "no current OpenGL context"));
  }).get();
  EXPECT_EQ(engine.device().state().maps, engine.device().state().unmaps);
  ocean.publish();
  EXPECT_TRUE(read_back(ocean) == fields_of(engine.device(), settings, 4));
}

TEST_P(OceanFrames, AChangeTakesEffectAtTheNextCompute) {
  const Engine engine = make_engine();
  const SeaSettings first{.resolution = 32};
  const SeaSettings second{.wind_speed = 20, .chop = 2, .resolution = 32, .tiles = {9, 7, 5, 3}};
  Ocean ocean(engine, first);
  const unsigned name = ocean.gl_name(Plane::slope);
  ocean.compute(1);
  ocean.change(second);
  ocean.publish();
  EXPECT_TRUE(read_back(ocean) == fields_of(engine.device(), first, 1));
  EXPECT_EQ(ocean.published_settings(), SeaSpectrum(first).settings());
  ocean.update(1);
  EXPECT_EQ(ocean.published_settings(), second);
  EXPECT_TRUE(read_back(ocean) == fields_of(engine.device(), second, 1));
  EXPECT_EQ(ocean.gl_name(Plane::slope), name);

  const SeaSettings resized{.resolution = 64, .tiles = {100}};
  ocean.change(resized);
  EXPECT_FALSE(glIsTexture(name));
  EXPECT_TRUE(read_back(ocean) == fields_of(engine.device(), resized, 1));
}

TEST_P(OceanFrames, AResizeThatRunsOutOfMemoryAtAnyPointKeepsTheOldSea) {
  const SeaSettings small{.resolution = 16};
  const std::vector<float> expected = fields_of(Device(options()), small, 7);
  const Engine measure = make_engine();
  const Ocean alone(measure, small);
  DeviceOptions limited = options();
  int failures = 0;
  for (limited.memory_limit = measure.device().state().memory_in_use;;
       *limited.memory_limit += *limited.memory_limit / 2) {
    const Engine engine = make_engine(limited);
    Ocean ocean(engine, small);
    try {
      ocean.change({.resolution = 128});
      break;
    } catch (const Error& error) {
      ASSERT_EQ(error.kind(), ErrorKind::out_of_memory);
      ++failures;
    }
    ocean.update(7);
    EXPECT_EQ(ocean.settings(), SeaSpectrum(small).settings());
    EXPECT_EQ(engine.device().state().memory_in_use, measure.device().state().memory_in_use);
    EXPECT_TRUE(read_back(ocean) == expected);
  }
  EXPECT_GT(failures, 3);
}

TEST_P(OceanFrames, TheHostsUnpackStateNeitherMattersNorChanges) {
  const Engine engine = make_engine();
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
  const std::vector<std::pair<GLenum, GLint>> state{
      {GL_UNPACK_ALIGNMENT, 8},   {GL_UNPACK_ROW_LENGTH, 77}, {GL_UNPACK_IMAGE_HEIGHT, 99},
      {GL_UNPACK_SKIP_PIXELS, 1}, {GL_UNPACK_SKIP_ROWS, 2},   {GL_UNPACK_SKIP_IMAGES, 3},
      {GL_UNPACK_SWAP_BYTES, 1}};
  for (const auto& [name, value] : state) {
    glPixelStorei(name, value);
  }
  const SeaSettings settings{.resolution = 16};
  const Ocean ocean(engine, settings, {.sharing = Sharing::copied});
  EXPECT_TRUE(read_back(ocean) == fields_of(engine.device(), settings, 0));
  GLint found = 0;
  for (const auto& [name, value] : state) {
    glGetIntegerv(name, &found);
    EXPECT_EQ(found, value);
  }
  glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &found);
  EXPECT_EQ(found, buffer);
}

TEST_P(OceanFrames, AnOceanOutlivesItsGlContextWithoutALeak) {
  const Engine engine = make_engine();
  {
    Ocean ocean(engine, {.resolution = 16});
    const GlTimer timer(engine, "draw");
    destroy_gl();
    EXPECT_THAT([&] { ocean.update(1); }, fails_with(ErrorKind::invalid_input, "OpenGL"));
    EXPECT_THAT([] { make_engine(); }, fails_with(ErrorKind::invalid_input, "OpenGL"));
  }
  EXPECT_EQ(engine.device().state().memory_in_use, 0);
}

TEST_P(OceanFrames, ASeaOfAnotherDeviceIsRefused) {
  EXPECT_THAT([] { Ocean(make_engine(), Sea(Device(options()), {.resolution = 16})); },
              fails_with(ErrorKind::invalid_input, "another device"));
}

TEST_P(OceanFrames, GlWorkIsTimedOnceItIsDone) {
  const Engine engine = make_engine();
  GlTimer timer(engine, "draw");
  for (int frame = 0; frame < 21; ++frame) {
    timer.begin();
    timer.end();
    glFinish();
  }
  EXPECT_THAT(engine.device().timings().summary(),
              testing::ElementsAre(testing::Field(&StageTiming::samples, 20)));
}

}  // namespace
}  // namespace spindrift::test
