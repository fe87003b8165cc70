#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

#include "spindrift/wake.hpp"
#include "tests/render/drawing.hpp"
#include "tests/support/odd_state.hpp"

namespace spindrift::test {
namespace {

using Host = Drawing;
SPINDRIFT_RUN_ON(Host, both_backends());

constexpr glm::ivec2 size(96, 54);

void expect_manners(const Engine& engine, const Ocean& ocean, RenderQuality quality) {
  const Camera camera = camera_at({{-8, 3, 0}}, size);
  const auto draw = [&](const Studio& studio) {
    const Mesh mesh(engine, box({1, 1, 1}, {0.8F, 0.4F, 0}));
    const std::array models{Model{&mesh}};
    Renderer renderer(engine, quality);
    renderer.draw(ocean, camera, studio.target(), {.look = {.cloud_cover = 0}, .models = models});
    EXPECT_THROW(renderer.draw(ocean, {}, studio.target()), Error);
  };
  const Studio plain(size, GL_SRGB8_ALPHA8);
  const Studio odd(size, GL_SRGB8_ALPHA8);
  draw(plain);
  const Shot expected = plain.read(camera);

  set_odd_state(plain.target().framebuffer);
  const GlState before = current_state();
  ASSERT_EQ(glGetError(), GL_NO_ERROR);
  glEnable(0);  // Leaves an error that the host has yet to read.
  draw(odd);
  EXPECT_EQ(glGetError(), GL_INVALID_ENUM);
  EXPECT_EQ(current_state(), before);

  set_plain_reading();
  const Shot shot = odd.read(camera);
  EXPECT_EQ(difference(shot, expected), 0);
  EXPECT_TRUE(shot.depths == expected.depths);
}

TEST_P(Host, StateIsKeptAndChangesNothingAtLowQuality) {
  const Engine engine = make_engine();
  expect_manners(engine, ocean_at(engine, {.resolution = 32}), RenderQuality::low);
}

TEST_P(Host, StateIsKeptAndChangesNothingAtHighQuality) {
  const Engine engine = make_engine();
  expect_manners(engine, ocean_at(engine, {.resolution = 32}), RenderQuality::high);
}

TEST_P(Host, MayHaveDeletedTheProgramThatItUses) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 16});
  Renderer renderer(engine, RenderQuality::low);
  const char* text = "#version 330 core\nout vec4 colour; void main() { colour = vec4(1); }";
  const GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &text);
  glUseProgram(program);
  glDeleteProgram(program);
  ASSERT_EQ(glGetError(), GL_NO_ERROR);

  Studio(size).shoot(renderer, ocean, {}, {plain_look});
  GLint in_use = -1;
  glGetIntegerv(GL_CURRENT_PROGRAM, &in_use);
  EXPECT_EQ(in_use, 0);
}

TEST_P(Host, GetsTheDepthOfItsOwnProjection) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 32});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio(size);
  const Shot reversed = studio.shoot(renderer, ocean, {}, {plain_look});

  const float angle = glm::radians(50.0F);
  const float aspect = static_cast<float>(size.x) / size.y;
  for (const auto& [projection, clip_depth] :
       {std::pair(glm::perspectiveRH_NO(angle, aspect, 1.0F, 80.0F), ClipDepth::minus_one_to_one),
        {glm::perspectiveRH_ZO(angle, aspect, 1.0F, 80.0F), ClipDepth::zero_to_one},
        {glm::perspectiveRH_ZO(angle, aspect, 80.0F, 1.0F), ClipDepth::zero_to_one}}) {
    Camera camera = reversed.camera;
    std::copy_n(glm::value_ptr(projection), 16, camera.projection.begin());
    camera.clip_depth = clip_depth;
    renderer.draw(ocean, camera, studio.target(), {plain_look});
    const Shot shot = studio.read(camera);
    EXPECT_LT(difference(shot, reversed), 1e-4);
    for (int pixel = 0; pixel < shot.count(); pixel += 7) {
      const double ahead = near_plane / std::max(reversed.depths[pixel], 1e-9F);
      const glm::dvec4 clip = glm::dmat4(projection) * glm::dvec4(0, 0, -ahead, 1);
      const double z = clip.z / clip.w;
      const double depth = clip_depth == ClipDepth::zero_to_one ? z : (z + 1) / 2;
      ASSERT_NEAR(shot.depths[pixel], std::clamp(depth, 0.0, 1.0), 1e-5) << "pixel " << pixel;
    }
  }
}

TEST_P(Host, MayTurnThePictureOver) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 0, .resolution = 16});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio(size);
  // At the waterline, where the side of the surface that a pixel sees matters.
  const Shot upright = studio.shoot(renderer, ocean, {{0, 0.03, 0}}, {plain_look});
  Camera camera = upright.camera;
  camera.projection[5] *= -1;
  renderer.draw(ocean, camera, studio.target(), {plain_look});
  Shot shot = studio.read(camera);
  for (int row = 0; row < size.y / 2; ++row) {
    std::swap_ranges(&shot.colours[shot.index(0, row)], &shot.colours[shot.index(0, row + 1)],
                     &shot.colours[shot.index(0, size.y - 1 - row)]);
  }
  EXPECT_LT(difference(shot, upright), 0.003);
}

TEST_P(Host, MayHaveAMultisampledOrALinearTarget) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 32});
  Renderer renderer(engine, RenderQuality::low);
  const Pose at_the_sun{.yaw = plain_look.sun_azimuth, .pitch = 5};
  const Shot single = Studio(size, GL_RGBA8).shoot(renderer, ocean, at_the_sun, {plain_look});
  const Shot sampled = Studio(size, GL_RGBA8, 4).shoot(renderer, ocean, at_the_sun, {plain_look});
  EXPECT_LT(difference(sampled, single), 1e-4);
  EXPECT_TRUE(sampled.depths == single.depths);

  const Studio hdr(size, GL_RGBA16F);
  Look brighter = plain_look;
  brighter.exposure = 1;
  const Shot once = hdr.shoot(renderer, ocean, at_the_sun, {plain_look}, Encoding::linear);
  const Shot twice = hdr.shoot(renderer, ocean, at_the_sun, {brighter}, Encoding::linear);
  double brightest = 0;
  for (int pixel = 0; pixel < once.count(); ++pixel) {
    ASSERT_NEAR(twice.grey(pixel) / once.grey(pixel), 2, 0.01);
    brightest = std::max(brightest, once.grey(pixel));
  }
  EXPECT_GT(brightest, 10);
}

TEST_P(Host, KeepsWhatIsNearerOrOutsideTheRectangle) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 32});
  Renderer renderer(engine, RenderQuality::low);
  const Shot alone = Studio(size).shoot(renderer, ocean, {}, {plain_look});

  const glm::vec4 wall(1, 0, 1, 1);
  const auto wall_depth = static_cast<float>(near_plane / 20);
  const Studio studio(size + 10);
  studio.clear(wall, wall_depth);
  renderer.draw(ocean, alone.camera,
                {studio.target().framebuffer, size.x, size.y, 3, 7, Encoding::srgb, true},
                {plain_look});
  const Shot shot = studio.read(alone.camera);
  int drawn = 0;
  for (int pixel = 0; pixel < alone.count(); ++pixel) {
    const bool nearer = alone.depths[pixel] >= wall_depth;
    const glm::vec4 colour = shot.colours[shot.index(pixel % size.x + 3, pixel / size.x + 7)];
    ASSERT_LT(glm::distance(colour, nearer ? alone.colours[pixel] : wall), 1e-3);
    drawn += nearer;
  }
  EXPECT_GT(drawn, 500);
  EXPECT_EQ(std::ranges::count(shot.colours, wall), shot.count() - drawn);
}

TEST_P(Host, IsToldWhatIsWrong) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 16});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio(size);
  const Camera camera = camera_at({}, size);
  const RenderTarget target = studio.target();
  const auto refused = [](const char* words) {
    return fails_with(ErrorKind::invalid_input, words);
  };

  Camera flat = camera;
  flat.projection = flat.view;
  EXPECT_THAT([&] { renderer.draw(ocean, flat, target); }, refused("no perspective"));
  EXPECT_THAT([&] { renderer.draw(ocean, camera_at({{0, NAN, 0}}, size), target); },
              refused("camera's y"));
  EXPECT_THAT([&] { renderer.draw(ocean, camera, {target.framebuffer, 0, 9}); }, refused("width"));
  EXPECT_THAT([&] { renderer.draw(ocean, camera, {999, 9, 9}); }, refused("framebuffer"));
  EXPECT_THAT([&] { renderer.draw(ocean, camera, target, {{.cloud_cover = 2}}); },
              refused("cloud-cover"));
  const std::array models{Model{}};
  EXPECT_THAT([&] { renderer.draw(ocean, camera, target, {.models = models}); },
              refused("no mesh"));
  const Ocean in_buffers(engine, {.resolution = 16}, {.storage = Storage::buffer});
  EXPECT_THAT([&] { renderer.draw(in_buffers, camera, target); }, refused("buffers"));
  const Ocean one_level(engine, {.resolution = 16}, {.mipmaps = false});
  EXPECT_THAT([&] { renderer.draw(one_level, camera, target); }, refused("mip levels"));
  const Wake unseen(engine.device(), {.resolution = 16});
  EXPECT_THAT([&] { renderer.draw(ocean, camera, target, {.wake = &unseen}); },
              refused("wake has no texture"));

  std::vector<MeshVertex> vertices(4);
  EXPECT_THAT([&] { Mesh(engine, vertices); }, refused("4 vertices"));
  vertices.assign(3, {.position = {0, INFINITY, 0}});
  EXPECT_THAT([&] { Mesh(engine, vertices); }, refused("position"));
}

TEST_P(Host, IsToldOfAMeshThatDoesNotFit) {
  const GlLoader with_no_room = [](const char* name) {
    const PFNGLNAMEDBUFFERSTORAGEPROC refuse = [](GLuint, GLsizeiptr, const void*, GLbitfield) {};
    return std::string_view(name) == "glNamedBufferStorage" ? reinterpret_cast<GlFunction>(refuse)
                                                            : demo::HeadlessContext::loader()(name);
  };
  const Engine engine({.gl_loader = with_no_room, .device = options()});
  EXPECT_THAT([&] { Mesh(engine, std::vector<MeshVertex>(3)); },
              fails_with(ErrorKind::out_of_memory, "132 bytes"));
}

}  // namespace
}  // namespace spindrift::test
