// What was moved from says so, and what a temporary hands out stays valid.

#include <glad/gl.h>

#include "spindrift/filter.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/renderer.hpp"
#include "spindrift/sea_sampler.hpp"
#include "spindrift/shared_buffer.hpp"
#include "spindrift/wake.hpp"
#include "tests/support/gl_buffer.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {
namespace {

using Moved = InOpenGl;
SPINDRIFT_RUN_ON(Moved, both_backends());

/// `use` is refused after a move, and works again after an assignment.
template <class Object, class Use>
void expect_named(const std::string& name, Object object, Use use) {
  Object taken = std::move(object);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_THAT([&] { (void)use(object); }, refused("This " + name + " was moved from."));
  object = std::move(taken);
  EXPECT_NO_THROW((void)use(object)) << name;
}

TEST_P(Moved, EachClassGivesItsName) {
  const Engine engine = make_engine();
  const Device& device = engine.device();
  const WakeSettings small_wake{.resolution = 16};
  expect_named("Device", device, [](Device& it) { it.finish(); });
  expect_named("Device", device, [](Device& it) { return DeviceArray<float>(it, 4); });
  expect_named("Device", device, [&](Device& it) { return Wake(it, small_wake); });
  expect_named("Engine", engine, [](Engine& it) { return it.device(); });
  expect_named("Engine", engine, [](Engine& it) { return GlTimer(it, "moved"); });
  expect_named("Plan", ComplexPlan<float>(device, Direction::forward, {.shape = {8}}),
               [](auto& it) { return it.input_size(); });
  expect_named("Ocean", Ocean(engine, {.resolution = 16}), [](Ocean& it) { it.update(1); });
  expect_named("Wake", Wake(engine, small_wake), [](Wake& it) { it.publish(); });
  expect_named("Filter", Filter(device, {8, 8}), [](Filter& it) { return it.settings(); });
  expect_named("GlTimer", GlTimer(engine, "moved"), [](GlTimer& it) { it.collect(); });
  expect_named("SharedBuffer", SharedBuffer(engine, make_buffer(std::vector<float>(4))),
               [](SharedBuffer& it) { return it.sharing(); });
  expect_named("Mesh", Mesh(engine, std::array<MeshVertex, 3>{}),
               [](Mesh& it) { return &it.parts(); });
  expect_named("Renderer", Renderer(engine, RenderQuality::low),
               [](Renderer& it) { return it.quality(); });
  const Ocean ocean(engine, {.resolution = 16});
  expect_named("SeaSampler", SeaSampler(engine),
               [&](SeaSampler& it) { return it.spectrum(ocean).peak_period(); });
}

TEST_P(Moved, AnErrorKeepsItsWordsAndAnArrayIsEmpty) {
  Error error(ErrorKind::failed, "Cause.", "Fix.");
  const Error thrown = std::move(error);     // NOLINT(performance-move-const-arg)
  EXPECT_EQ(error.cause(), thrown.cause());  // NOLINT(bugprone-use-after-move)
  DeviceArray<float> array(Device(options()), 4);
  const DeviceArray<float> taken = std::move(array);
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  EXPECT_EQ(array.view().size(), 0);
}

TEST_P(Moved, TheViewOfATemporaryArrayKeepsItsMemory) {
  const Device device(options());
  const auto filled = [&](float value) {
    DeviceArray<float> array(device, 2);
    upload(device, std::vector{value, value}, array.view());
    return array;
  };
  {
    const auto first = filled(1).view();
    const auto second = filled(2).view();
    EXPECT_GE(device.state().memory_in_use, first.bytes() + second.bytes());
    std::vector<float> seen(2);
    download(device, first, std::span(seen));  // NOLINT(cppcoreguidelines-slicing)
    EXPECT_THAT(seen, testing::Each(1));
  }
  EXPECT_EQ(device.state().memory_in_use, 0);
}

TEST_P(Moved, TemporariesHandOutCopies) {
  static_assert(std::same_as<decltype(make_engine().device()), Device>);
  static_assert(std::same_as<decltype(make_engine().gl_info()), GlInfo>);
  const SeaSettings& settings =
      Ocean(make_engine(), {.resolution = 16, .tiles = {90, 7}}).published_settings();
  EXPECT_THAT(settings.tiles, testing::ElementsAre(90, 7));
}

}  // namespace
}  // namespace spindrift::test
