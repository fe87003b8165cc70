#include <glm/gtc/type_ptr.hpp>

#include <cmath>

#include "spindrift/gauge.hpp"
#include "spindrift/sea_sampler.hpp"
#include "tests/render/drawing.hpp"

namespace spindrift::test {
namespace {

using Sampler = Drawing;
SPINDRIFT_RUN_ON(Sampler, both_backends());

constexpr int side = 32;

/// A host's program that runs `body` for each pixel, in the oldest GLSL that is promised.
GLuint program_with(const std::string& body) {
  const std::string version = "#version 330 core\n";
  const std::string vertex = version +
                             "void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, "
                             "2 * (gl_VertexID & 2) - 1, 0, 1); }";
  const std::string fragment =
      version + std::string(SeaSampler::glsl()) + "out vec4 result;\nvoid main() {" + body + "}";
  const GLuint program = glCreateProgram();
  for (const auto& [stage, text] :
       {std::pair(GL_VERTEX_SHADER, vertex.c_str()), {GL_FRAGMENT_SHADER, fragment.c_str()}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

Shot run(GLuint program) {
  const Studio studio({side, side});
  GLuint array = 0;
  glCreateVertexArrays(1, &array);
  glBindVertexArray(array);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, studio.target().framebuffer);
  glViewport(0, 0, side, side);
  glUseProgram(program);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  return studio.read({});
}

/// For each pixel, the normal and height that a host's shader finds, and the gauge's answer.
std::vector<std::pair<glm::vec4, Water>> sampled_and_gauged(const Engine& engine,
                                                            const Ocean& ocean) {
  const GLuint program = program_with(R"(
    vec2 rest = spindrift_rest(gl_FragCoord.xy, 0.0);
    result = vec4(spindrift_surface(rest, vec2(0), vec2(0)).normal,
                  spindrift_displacement(rest, 0.0).y);)");
  const SeaBinding binding{.origin_x = -250'000.25, .origin_z = 1234.5, .first_unit = 5};
  SeaSampler sampler(engine);
  sampler.bind(program, ocean, binding);
  const Shot shot = run(program);

  std::vector<Place> places;
  for (int z = 0; z < side; ++z) {
    for (int x = 0; x < side; ++x) {
      places.push_back({binding.origin_x + x + 0.5, binding.origin_z + z + 0.5});
    }
  }
  std::vector<std::pair<glm::vec4, Water>> pairs;
  for (const Water& water : Gauge(ocean).ask(places, ocean.seconds()).water()) {
    pairs.emplace_back(shot.colours[pairs.size()], water);
  }
  return pairs;
}

TEST_P(Sampler, GivesAHostsShaderTheGaugesHeightsAndNormals) {
  // A texture's filter blurs the slopes of waves of a few texels, so this sea has none.
  const SeaSettings coarse{.resolution = 32, .tiles = {17, 300, 71}};
  const auto few = Sea(Device(options()), coarse).amplitudes();
  auto padded = std::make_shared<std::vector<std::complex<float>>>(3 * 256 * 256);
  for (int cell = 0; cell < 3 * 32 * 32; ++cell) {
    const auto wide = [](int index) { return index < 16 ? index : index + 256 - 32; };
    padded->at((cell / (32 * 32) * 256 + wide(cell / 32 % 32)) * 256 + wide(cell % 32)) = few[cell];
  }
  const Engine engine = make_engine();
  const Ocean ocean =
      ocean_at(engine, {.resolution = 256, .tiles = coarse.tiles, .amplitudes = padded});
  for (const auto& [sampled, water] : sampled_and_gauged(engine, ocean)) {
    ASSERT_NEAR(sampled.w, water.height, 0.005);
    ASSERT_LT(glm::distance(glm::vec3(sampled), glm::make_vec3(water.normal.data())), 0.01);
  }
}

TEST_P(Sampler, DrawsTheDefaultSeaWithinACentimetreOfTheGauge) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {});
  for (const auto& [sampled, water] : sampled_and_gauged(engine, ocean)) {
    ASSERT_NEAR(sampled.w, water.height, 0.01);
  }
}

TEST_P(Sampler, GivesTheStoredFoam) {
  const Engine engine = make_engine();
  const SeaSettings settings{.wind_speed = 25, .resolution = side, .tiles = {2 * side}};
  const Ocean ocean = ocean_at(engine, settings, 3.03);
  const GLuint program = program_with(R"(
    SpindriftSurface surface = spindrift_surface(2.0 * floor(gl_FragCoord.xy), vec2(0), vec2(0));
    result = vec4(surface.foam, surface.jacobian, 0, 0);)");
  SeaSampler sampler(engine);
  sampler.bind(program, ocean);
  const Shot shot = run(program);

  std::array<glm::vec2, side * side> ticks{};
  glGetTextureImage(ocean.gl_name(Plane::foam), 0, GL_RG, GL_FLOAT, sizeof ticks, ticks.data());
  int foamy = 0;
  for (int pixel = 0; pixel < shot.count(); ++pixel) {
    // Where the Jacobian is lower, a breaking crest adds its own.
    if (shot.colours[pixel].y > 0.5) {
      const float stored = glm::mix(ticks.at(pixel).x, ticks.at(pixel).y, ocean.foam_blend());
      ASSERT_NEAR(shot.colours[pixel].x, stored, 0.001);
      foamy += stored > 0.2;
    }
  }
  EXPECT_GT(foamy, 10);
}

TEST_P(Sampler, RefusesAWrongProgramOrBinding) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 16});
  SeaSampler sampler(engine);
  EXPECT_THAT([&] { sampler.bind(77, ocean); }, fails_with(ErrorKind::invalid_input, "linked"));
  const GLuint program = program_with("result = vec4(0);");
  EXPECT_THAT([&] { sampler.bind(program, ocean, {.origin_z = NAN}); },
              fails_with(ErrorKind::invalid_input, "origin_z"));
  EXPECT_THAT([&] { sampler.bind(program, ocean, {.first_unit = 100'000}); },
              fails_with(ErrorKind::invalid_input, "first unit"));
}

}  // namespace
}  // namespace spindrift::test
