#include "spindrift/filter.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <future>

#include "tests/support/filter_reference.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {
namespace {

// Odd, so that rows of bytes are not aligned.
constexpr int width = 37;
constexpr int height = 22;
constexpr std::array<GLenum, 4> layouts{GL_RED, GL_RG, GL_RGB, GL_RGBA};

std::vector<float> floats_of(const Picture& picture) {
  return {picture.values.begin(), picture.values.end()};
}

GLuint make_texture(GLenum format, const Picture& picture) {
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 1, format, picture.width, picture.height);
  glTextureSubImage2D(texture, 0, 0, 0, picture.width, picture.height,
                      layouts.at(picture.channels - 1), GL_FLOAT, floats_of(picture).data());
  return texture;
}

Picture contents_of(GLuint texture, int channels) {
  std::vector<float> values(width * height * channels);
  glGetTextureImage(texture, 0, layouts.at(channels - 1), GL_FLOAT,
                    static_cast<GLsizei>(values.size() * sizeof(float)), values.data());
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return {width, height, channels, {values.begin(), values.end()}};
}

auto near(const Picture& picture, double tolerance = 2e-6) {
  return testing::Pointwise(testing::DoubleNear(tolerance), picture.values);
}

class FilterInGl : public InOpenGl {
 protected:
  const Picture kernel = {3, 2, 1, {0.3, 0.1, 0.05, 0.25, 0.2, 0.1}};
  const FilterSettings blur{{Convolve{table_of(kernel)}}};

  [[nodiscard]] Picture blurred(const Picture& picture) const {
    return convolved(picture, kernel, Boundary::mirror);
  }
};
SPINDRIFT_RUN_ON(FilterInGl, both_backends());

TEST_P(FilterInGl, ReadsAndWritesTexturesOfEachFormat) {
  struct Format {
    GLenum name;
    int channels;
    double step;
    bool maps;
  };
  const Engine engine = make_engine();
  for (const Format format : {Format{GL_R8, 1, 1 / 255.0, true},
                              {GL_RG8, 2, 1 / 255.0, true},
                              {GL_RGBA8, 4, 1 / 255.0, true},
                              {GL_R16, 1, 1 / 65535.0, true},
                              {GL_RGBA16, 4, 1 / 65535.0, true},
                              {GL_RG16F, 2, 5e-4, true},
                              {GL_RGBA16F, 4, 5e-4, true},
                              {GL_R32F, 1, 0, true},
                              {GL_RGBA32F, 4, 0, true},
                              {GL_RGB8, 3, 1 / 255.0, false},
                              {GL_RGB32F, 3, 0, false},
                              {GL_R11F_G11F_B10F, 3, 0.04, false}}) {
    for (const Sharing sharing : {Sharing::mapped, Sharing::copied}) {
      const GLuint input =
          make_texture(format.name, random_picture(width, height, format.channels, 1));
      const GLuint output =
          make_texture(format.name, flat_picture(width, height, format.channels, 0));
      Filter filter(engine,
                    {.width = width,
                     .height = height,
                     .input = {.gl_texture = input},
                     .output = {.gl_texture = output},
                     .sharing = sharing},
                    blur);
      filter.run();
      EXPECT_EQ(filter.sharing(),
                format.maps ? std::max(sharing, best_sharing(engine)) : Sharing::copied)
          << format.name << filter.reason();
      EXPECT_EQ(filter.reason().empty(), filter.sharing() == Sharing::mapped);
      EXPECT_THAT(contents_of(output, format.channels).values,
                  near(blurred(contents_of(input, format.channels)), format.step / 2 + 2e-6))
          << format.name;
    }
  }
}

TEST_P(FilterInGl, GoesFromMemoryThroughABufferAndATextureBackToMemory) {
  const Engine engine = make_engine();
  const Picture picture = random_picture(width, height, 4, 1);
  std::vector<float> pixels = floats_of(picture);
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferStorage(buffer, width * height * 16 + 100, nullptr, 0);
  const FilterEnd in_buffer{.gl_buffer = buffer};
  const FilterEnd in_texture{.gl_texture = make_texture(GL_RGBA32F, picture)};
  Filter(engine, {width, height, {}, in_buffer}, blur).run(pixels);
  Filter(engine, {width, height, in_buffer, in_texture}).run();
  Filter(engine, {width, height, in_texture, in_texture}, blur).run();
  Filter(engine, {width, height, in_texture, {}}, blur).run({}, pixels);
  EXPECT_THAT(pixels, near(blurred(blurred(blurred(picture)))));
}

TEST_P(FilterInGl, EachFrameSeesWhatGlDrewAndMapsOnce) {
  const Engine engine = make_engine();
  const GLuint input = make_texture(GL_RGBA16F, flat_picture(width, height, 4, 0));
  const GLuint output = make_texture(GL_RGBA32F, flat_picture(width, height, 4, 0));
  const GLuint spectrum = make_texture(GL_R32F, flat_picture(width, height, 1, 0));
  Filter filter(engine,
                {width,
                 height,
                 {.gl_texture = input},
                 {.gl_texture = output},
                 FilterEnd{.gl_texture = spectrum}},
                blur);
  filter.run();
  const DeviceState before = engine.device().state();
  for (int frame = 1; frame <= 20; ++frame) {
    const std::array<float, 4> colour{1, 1, 1, static_cast<float>(frame)};
    glClearTexImage(input, 0, GL_RGBA, GL_FLOAT, colour.data());
    filter.run();
    ASSERT_NEAR(contents_of(output, 4).at(5, 5, 3), frame, 1e-4);
  }
  EXPECT_GT(contents_of(spectrum, 1).at(width / 2, height / 2, 0), 1);
  const DeviceState after = engine.device().state();
  EXPECT_EQ(after.allocations, before.allocations);
  if (filter.sharing() == Sharing::mapped) {
    EXPECT_EQ(after.maps - before.maps, 20);
    EXPECT_EQ(after.host_waits, before.host_waits);
  }
}

TEST_P(FilterInGl, TheHostsPixelStoreNeitherMattersNorChanges) {
  const Engine engine = make_engine();
  const GLuint texture = make_texture(GL_RGB8, random_picture(width, height, 3, 1));
  const Picture expected = blurred(contents_of(texture, 3));
  constexpr std::array<GLenum, 4> names{GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_SKIP_ROWS,
                                        GL_UNPACK_ROW_LENGTH};
  for (const GLenum name : names) {
    glPixelStorei(name, 8);
  }
  Filter(engine, {width, height, {.gl_texture = texture}, {.gl_texture = texture}}, blur).run();
  for (const GLenum name : names) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    EXPECT_EQ(value, 8);
  }
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glPixelStorei(GL_PACK_SKIP_ROWS, 0);
  EXPECT_THAT(contents_of(texture, 3).values, near(expected, 0.501 / 255));
}

TEST_P(FilterInGl, WrongObjectsAndThreadsAreNamed) {
  const Engine engine = make_engine();
  const auto refused = [](const std::string& words) {
    return fails_with(ErrorKind::invalid_input, words);
  };
  const auto reading = [&](const FilterEnd& end) {
    return Filter(engine, {width, height, end, {}});
  };
  std::array<GLuint, 2> others{};
  glCreateTextures(GL_TEXTURE_2D, 1, others.data());
  glTextureStorage2D(others[0], 1, GL_RGBA8UI, width, height);
  glCreateBuffers(1, &others[1]);
  glNamedBufferStorage(others[1], 64, nullptr, 0);
  EXPECT_THAT([&] { reading({.gl_texture = 999}); }, refused("999 is not the name"));
  EXPECT_THAT([&] { reading({.gl_texture = others[0]}); }, refused("internal format"));
  EXPECT_THAT([&] { reading({.gl_buffer = others[1]}); }, refused("has 64 bytes"));
  EXPECT_THAT([&] { reading({.gl_texture = make_texture(GL_RGBA8, flat_picture(3, 3, 4, 0))}); },
              refused("is 3 x 3"));

  const GLuint texture = make_texture(GL_RGBA8, flat_picture(width, height, 4, 0));
  const FilterEnd grey{.gl_texture = make_texture(GL_R32F, flat_picture(width, height, 1, 0))};
  EXPECT_THAT([&] { Filter(engine, {width, height, grey, {{.channels = 1}}, grey}); },
              refused("spectrum is in the OpenGL object of another end"));
  Filter filter = reading({.gl_texture = texture});
  std::vector<float> pixels(width * height * 4);
  std::async(std::launch::async, [&] {
    filter.change(blur);
    EXPECT_THAT([&] { filter.run({}, pixels); }, refused("no current OpenGL context"));
  }).get();
  EXPECT_NO_THROW(filter.run({}, pixels));
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

}  // namespace
}  // namespace spindrift::test
