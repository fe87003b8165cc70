#include "spindrift/shared_buffer.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <future>

#include "spindrift/plan.hpp"
#include "tests/support/gl_buffer.hpp"
#include "tests/support/in_opengl.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::test {
namespace {

using Number = std::complex<float>;

GLsizeiptr bytes_of(const std::vector<float>& values) {
  return static_cast<GLsizeiptr>(values.size() * sizeof(float));
}

/// With immutable storage that GL itself may not change.
std::vector<float> contents_of(GLuint buffer, std::size_t count) {
  std::vector<float> values(count);
  glGetNamedBufferSubData(buffer, 0, bytes_of(values), values.data());
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return values;
}

using SharedBuffers = InOpenGl;
SPINDRIFT_RUN_ON(SharedBuffers, both_backends());

TEST_P(SharedBuffers, ATransformLandsAtAnyOffsetAndLeavesTheRest) {
  const Engine engine = make_engine();
  const ComplexToRealPlan<float> plan(engine.device(),
                                      {.shape = {15, 17}, .batch = 50, .output = {.row = 19}});
  const std::vector<Number> values = noise<Number>(plan.input_size(), 1);
  const DeviceArray<Number> spectrum(engine.device(), values.size());
  upload(engine.device(), values, spectrum.view());
  for (const Sharing sharing : {Sharing::mapped, Sharing::copied}) {
    for (const std::size_t first : {0, 1, 2, 7}) {
      std::vector<float> expected = noise<float>(plan.output_size() + 20, 2);
      const GLuint buffer = make_buffer(expected);
      SharedBuffer shared(engine, buffer, sharing);
      EXPECT_EQ(shared.sharing(), std::max(sharing, best_sharing(engine))) << shared.reason();
      shared.with_range<float>(first, plan.output_size(), [&](DeviceView<float> range) {
        std::async(std::launch::async, [&] { plan.run(spectrum.view(), range); }).get();
      });
      plan.run(values, std::span(expected).subspan(first, plan.output_size()));
      EXPECT_TRUE(contents_of(buffer, expected.size()) == expected) << first;
    }
  }
}

TEST_P(SharedBuffers, ATransformReadsARangeAtAnOddOffset) {
  const Engine engine = make_engine();
  const RealToComplexPlan<float> plan(engine.device(), {.shape = {32, 32}});
  const std::vector<float> signal = noise<float>(plan.input_size() + 1, 1);
  const DeviceArray<Number> spectrum(engine.device(), plan.output_size());
  SharedBuffer(engine, make_buffer(signal))
      .with_range<float>(1, plan.input_size(),
                         [&](DeviceView<float> range) { plan.run(range, spectrum.view()); });
  std::vector<Number> actual(spectrum.size());
  std::vector<Number> expected(spectrum.size());
  download(engine.device(), spectrum.view(), actual);
  plan.run(std::span(signal).subspan(1), expected);
  EXPECT_TRUE(actual == expected);
}

TEST_P(SharedBuffers, ABufferWithANewSizeIsAttachedAgain) {
  const Engine engine = make_engine();
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferData(buffer, 64, nullptr, GL_STATIC_DRAW);
  SharedBuffer shared(engine, buffer);
  for (const std::size_t count : {100'000, 10, 3000}) {
    const std::vector<float> values = noise<float>(count, 1);
    glNamedBufferData(buffer, bytes_of(values), nullptr, GL_STATIC_DRAW);
    shared.with_range<float>(0, count,
                             [&](DeviceView<float> all) { upload(engine.device(), values, all); });
    EXPECT_TRUE(contents_of(buffer, count) == values);
    EXPECT_EQ(shared.sharing(), best_sharing(engine));
  }
}

TEST_P(SharedBuffers, MistakesAreNamedAndLeaveNothingMapped) {
  const Engine engine = make_engine();
  const std::vector<float> values = noise<float>(16, 1);
  const GLuint buffer = make_buffer(values);
  SharedBuffer shared(engine, buffer);
  const auto nothing = [](DeviceView<float> /*range*/) {};
  EXPECT_THAT([&] { SharedBuffer(engine, 12345); }, fails_with(ErrorKind::invalid_input, "12345"));
  EXPECT_THAT([&] { shared.with_range<float>(9, 8, nothing); },
              fails_with(ErrorKind::invalid_input, "do not fit"));
  std::async(std::launch::async, [&] {
    EXPECT_THAT([&] { shared.with_range<float>(0, 8, nothing); },
                fails_with(ErrorKind::invalid_input, "no current OpenGL context"));
  }).get();
  EXPECT_THROW(shared.with_range<float>(0, 8, [](auto) { throw std::logic_error("the host's"); }),
               std::logic_error);
  EXPECT_EQ(engine.device().state().maps, engine.device().state().unmaps);
  EXPECT_NO_THROW(shared.with_range<float>(0, 8, nothing));
  EXPECT_TRUE(contents_of(buffer, 16) == values);
}

}  // namespace
}  // namespace spindrift::test
