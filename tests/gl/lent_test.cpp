// An ocean in the host's own textures and buffers.

#include <glad/gl.h>

#include <cstddef>

#include "spindrift/ocean.hpp"
#include "tests/support/gl_buffer.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {
namespace {

const SeaSettings gale{.wind_speed = 18, .resolution = 32, .tiles = {200, 50}};
constexpr GLsizei cells = 2 * 32 * 32;

GLuint make_texture(GLenum format, int levels = 6, int size = 32, int layers = 2) {
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture);
  glTextureStorage3D(texture, levels, format, size, size, layers);
  return texture;
}

std::vector<float> texels_of(GLuint texture, int level) {
  std::vector<float> texels(4 * cells);
  glGetTextureImage(texture, level, GL_RGBA, GL_FLOAT, 16 * cells, texels.data());
  return texels;
}

std::vector<std::byte> bytes_of(GLuint buffer, std::size_t count) {
  std::vector<std::byte> bytes(count);
  glGetNamedBufferSubData(buffer, 0, std::ssize(bytes), bytes.data());
  return bytes;
}

using LentObjects = InOpenGl;
SPINDRIFT_RUN_ON(LentObjects, both_backends());

TEST_P(LentObjects, TexturesGetWhatTheOceansOwnWouldAndStayTheHosts) {
  const Engine engine = make_engine();
  Ocean own(engine, gale);
  own.update(3);
  const std::array names{make_texture(GL_RGBA32F), 0U, make_texture(GL_RG16F)};
  glTextureParameteri(names[0], GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  {
    Ocean ocean(engine, gale, {.gl_names = names});
    ocean.update(3);
    EXPECT_EQ(ocean.sharing(), best_sharing(engine)) << ocean.reason();
    EXPECT_EQ(ocean.gl_name(Plane::displacement), names[0]);
    EXPECT_TRUE(texels_of(ocean.gl_name(Plane::slope), 0) ==
                texels_of(own.gl_name(Plane::slope), 0));
  }
  for (const int level : {0, 4}) {
    EXPECT_TRUE(texels_of(names[0], level) == texels_of(own.gl_name(Plane::displacement), level));
    EXPECT_TRUE(texels_of(names[2], level) == texels_of(own.gl_name(Plane::foam), level));
  }
  GLint filter = 0;
  glGetTextureParameteriv(names[0], GL_TEXTURE_MIN_FILTER, &filter);
  EXPECT_EQ(filter, GL_NEAREST);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(LentObjects, ALongerBufferKeepsItsEnd) {
  const Engine engine = make_engine();
  Ocean own(engine, gale, {.storage = Storage::buffer});
  own.update(3);
  std::vector<std::byte> expected = bytes_of(own.gl_name(Plane::slope), 16 * cells);
  expected.resize(expected.size() + 100, std::byte{7});
  const GLuint buffer = make_buffer(std::vector(expected.size(), std::byte{7}));
  Ocean ocean(engine, gale, {.storage = Storage::buffer, .gl_names = {0, buffer, 0}});
  ocean.update(3);
  EXPECT_TRUE(bytes_of(buffer, expected.size()) == expected);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(LentObjects, OneThatDoesNotSuitIsRefusedWithTheCallThatMakesOne) {
  const Engine engine = make_engine();
  const auto refused = fails_with(ErrorKind::invalid_input,
                                  "glTexStorage3D(GL_TEXTURE_2D_ARRAY, 6, GL_RGBA32F, 32, 32, 2)");
  for (const GLuint wrong :
       {make_texture(GL_RGB32F), make_texture(GL_RGBA32F, 1), make_texture(GL_RGBA32F, 6, 64),
        make_texture(GL_RGBA32F, 6, 32, 3), 9999U}) {
    EXPECT_THAT([&] { Ocean(engine, gale, {.gl_names = {wrong}}); }, refused);
  }
  const OceanOutput too_short{.storage = Storage::buffer,
                              .gl_names = {make_buffer(std::vector<std::byte>(64))}};
  EXPECT_THAT([&] { Ocean(engine, gale, too_short); },
              fails_with(ErrorKind::invalid_input, "32768 bytes"));

  const GLuint right = make_texture(GL_RGBA32F);
  const OceanOutput twice{.gl_names = {right, right}};
  EXPECT_THAT([&] { Ocean(engine, gale, twice); }, fails_with(ErrorKind::invalid_input, "twice"));
  Ocean ocean(engine, gale, {.sharing = Sharing::copied, .gl_names = {right}});
  EXPECT_THAT([&] { ocean.change({.resolution = 16}); },
              fails_with(ErrorKind::invalid_input, "16, 16, 4)"));
  ocean.update(1);
  glDeleteTextures(1, &right);
  EXPECT_THAT([&] { ocean.update(2); }, refused);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

}  // namespace
}  // namespace spindrift::test
