// The overlay's painter keeps to its OpenGL context, as the engine's objects do.

#include <glad/gl.h>

#include "engine/overlay/field_painter.hpp"

#include <memory>

#include "tests/gl/second_context.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {
namespace {

class FieldPainting : public InOpenGl {
 protected:
  void paint(const Ocean& ocean) {
    painter_->paint(ocean, ocean.output(), 0, overlay::Field::height, {-1, 1},
                    overlay::signed_palette);
  }

  std::unique_ptr<overlay::FieldPainter> painter_ =
      std::make_unique<overlay::FieldPainter>(demo::HeadlessContext::loader());
};
SPINDRIFT_RUN_ON(FieldPainting, both_backends());

TEST_P(FieldPainting, AnotherContextIsRefusedAndKeepsItsTextures) {
  Ocean ocean(make_engine(), {.resolution = 16});
  paint(ocean);
  const GLuint picture = painter_->picture();
  {
    const SecondContext second;
    std::vector<GLuint> textures(picture);
    glCreateTextures(GL_TEXTURE_2D, static_cast<GLsizei>(picture), textures.data());
    EXPECT_THAT([&] { paint(ocean); }, refused("Another OpenGL context"));
    painter_.reset();
    EXPECT_TRUE(std::ranges::all_of(textures, glIsTexture));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
  }
  EXPECT_TRUE(glIsTexture(picture));
  ocean.publish();
  EXPECT_FALSE(glIsTexture(picture));
}

TEST_P(FieldPainting, ItFollowsAnOceanIntoANewContext) {
  const auto painted = [&] {
    paint(Ocean(make_engine(), {.resolution = 16}));
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    std::array<std::uint8_t, 4> rgba{};
    glGetTextureSubImage(painter_->picture(), 0, 9, 9, 0, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         rgba.size(), rgba.data());
    return rgba;
  };
  const auto first = painted();
  EXPECT_EQ(first[3], 255);
  destroy_gl();
  const demo::HeadlessContext successor;
  EXPECT_EQ(painted(), first);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

}  // namespace
}  // namespace spindrift::test
