#include <cmath>
#include <numbers>
#include <random>

#include "spindrift/io/npy.hpp"
#include "spindrift/io/scene_file.hpp"
#include "tests/io/support.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using SceneFiles = WithFiles;

SeaScene scene_of(std::string_view text) { return make_scene(parse_scene(text, "scenes/a.toml")); }

TEST(Scenes, AFileOfVersion1OpensWhole) {
  const SeaScene expected{.preset = "storm",
                          .settings = {.spectrum = Spectrum::tma,
                                       .wind_speed = 13.5,
                                       .direction = -70,
                                       .fetch_km = 42,
                                       .phillips_constant = 0.001,
                                       .spreading = Spreading::mitsuyasu,
                                       .depth = 18,
                                       .swell_height = 1.25,
                                       .swell_period = 9.5,
                                       .swell_direction = 110,
                                       .loop = 120,
                                       .chop = 0.85,
                                       .seed = UINT64_MAX,
                                       .resolution = 128,
                                       .tiles = {600, 83.5, 11},
                                       .foam = 2.5},
                          .look = {.sun_azimuth = 15,
                                   .sun_elevation = 7.5,
                                   .cloud_cover = 0.6,
                                   .visibility_km = 22,
                                   .water_colour = {0.01, 0.02, 0.03},
                                   .clarity = 8,
                                   .exposure = -0.5,
                                   .bloom = 0.1},
                          .camera = Viewpoint{1000, 12, -250, 90, -15},
                          .buoy_file = "scenes/buoys/41010.data_spec",
                          .record = at("2020-06-08T03:50"),
                          .amplitudes_file = "scenes/h0.npy"};
  EXPECT_EQ(scene_of(fixtures().at("tests/io/version-1.toml")), expected);
}

TEST(Scenes, BreezeIsTheDefaultsAndClassicTheSample) {
  EXPECT_EQ(preset_scene("breeze"), SeaScene());
  constexpr double step = 2 * std::numbers::pi / 100;
  const SeaSettings classic{.spectrum = Spectrum::phillips,
                            .wind_speed = 100,
                            .direction = 60,
                            .phillips_constant = 2e-7 / (step * step),
                            .chop = 0,
                            .resolution = 256,
                            .tiles = {100}};
  EXPECT_EQ(preset("classic"), classic);
  EXPECT_THAT(preset_names(), testing::UnorderedElementsAre("classic", "calm", "breeze", "swell",
                                                            "storm", "shallows", "sunset"));
  for (const std::string_view name : preset_names()) {
    EXPECT_EQ(preset(name) == SeaSettings(), name == "breeze") << name;
  }
}

TEST(Scenes, KeysOverrideThePresetWhereverTheyStandAndCanUnsetIt) {
  SeaScene expected = preset_scene("shallows");
  ASSERT_TRUE(expected.settings.depth && expected.camera);
  expected.settings.depth.reset();
  expected.settings.tiles = {50};
  expected.camera.reset();
  EXPECT_EQ(
      scene_of("\xEF\xBB\xBF"
               "depth = 'endless'\r\ntiles = 50\r\n\r\n\tcamera = 'auto'\r\npreset = 'shallows'"),
      expected);
  EXPECT_EQ(scene_of("record = 2020-06-08 03:50:00Z").record, at("2020-06-08T03:50"));
}

TEST(Scenes, AHeightTakesThePlaceOfThePresetsSwellButNotOfOneThatIsGiven) {
  EXPECT_NEAR(spectrum_height(scene_of("hs = 1\ntp = 8\npreset = 'swell'").settings), 1, 1e-5);
  EXPECT_NEAR(spectrum_height(scene_of("swell-height = 4\nhs = 3\ntp = 8").settings), 5, 1e-4);
}

TEST(Scenes, MistakesAreRefusedWithTheirLineAndTheirMend) {
  const std::map<std::string, std::string> mistakes{
      {"wnid = 3", "nearest is \"wind\""},
      {"wind_speed = 3", "nearest is \"wind\""},
      {"Fetch = 3", "nearest is \"fetch-km\""},
      {"swell_height = 3", "nearest is \"swell-height\""},
      {"water-color = 3", "nearest is \"water-colour\""},
      {"verison = 1", "nearest is \"version\""},
      {"spectrum = 'jonswop'", "nearest is \"jonswap\""},
      {"preset = 'strom'", "nearest is \"storm\""},
      {"[sea]\nwind = 3", "no tables"},
      {"wind = '3'", "wind cannot be \"3\". Give a number from 0 to 150 m/s"},
      {"wind = 151", "0 to 150"},
      {"wind = nan", "0 to 150"},
      {"wind = 3,5", "TOML"},
      {"depth = true", "or \"endless\""},
      {"seed = -1", "0 to 18446744073709551615"},
      {"seed = 1.5", "whole number"},
      {"seed = '18446744073709551616'", "whole number"},
      {"resolution = 100", "power of two"},
      {"resolution = 4294967312", "16 to 4096"},
      {"tiles = []", "1 to 8"},
      {"tiles = [5, 'x']", "list of 1 to 8"},
      {"camera = [0, 1]", "X,Y,Z,YAW,PITCH"},
      {"water-colour = [0, 0, 255]", "0 to 1"},
      {"record = 2020-06-08T03:50:00+02:00", "UTC"},
      {"chop = 2", "redefine"},
      {"version = 2\nnovelty = 1", "version = 1"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal_of([&] { scene_of("chop = 1\n# note\n" + mistake.first); }),
                AllOf(HasSubstr("\"scenes/a.toml\" line 3: "), HasSubstr(mistake.second)));
  }
}

TEST_F(SceneFiles, ASavedSceneReadsBackToTheBit) {
  std::mt19937_64 random(3);
  const auto in = [&](Range range) {
    return std::uniform_real_distribution(range.low, range.high)(random);
  };
  for (std::size_t trial = 0; trial < 100; ++trial) {
    SeaScene scene = preset_scene(preset_names()[trial % preset_names().size()]);
    SeaSettings& sea = scene.settings;
    sea.wind_speed = in(limits::wind_speed);
    sea.phillips_constant = std::pow(10, in({-320, 0}));
    sea.swell_direction = -0.0;
    sea.seed = trial == 0 ? UINT64_MAX : random();
    sea.tiles = {in(limits::tile), in(limits::tile)};
    sea.depth = trial % 2 == 0 ? std::optional(in(limits::depth)) : std::nullopt;
    scene.look.water_colour[1] = in(limits::water_colour);
    scene.camera = trial % 3 == 0 ? std::optional(Viewpoint{in(limits::camera_distance), 0.1 + 0.2})
                                  : std::nullopt;
    io::save_scene(file("saved.toml"), scene);
    const SeaScene& read = io::load_scene(file("saved.toml"));
    ASSERT_EQ(read, scene) << text_of(file("saved.toml"));
    ASSERT_TRUE(std::signbit(read.settings.swell_direction));
  }
}

TEST_F(SceneFiles, PathsStartFromTheSceneWhereverItIsSaved) {
  const std::string awkward = "d\xC3\xA9j\xC3\xA0 \"{}\" \\ 'x'\n/1.data_spec";
  put("trip/" + awkward, realtime_sample);
  io::LoadedScene scene = io::load_scene(
      put("trip/scenes/a.toml", R"(buoy = "../d\u00e9j\u00e0 \"{}\" \\ 'x'\n/1.data_spec")"));
  EXPECT_EQ(scene.record, at("2021-03-04T06:50"));
  scene.choose_record(0);
  io::save_scene(file("trip/b.toml"), scene);

  rename(file("trip"), file("moved"));
  const io::LoadedScene moved = io::load_scene(file("moved/b.toml"));
  EXPECT_EQ(moved.buoy_file, file("moved/" + awkward));
  EXPECT_EQ(moved.record, at("2021-03-04T05:50"));
  EXPECT_EQ(*moved.settings.measured, *scene.settings.measured);
}

TEST_F(SceneFiles, AmplitudesAreSavedAsTheirFile) {
  const std::vector<std::complex<float>> h0(256, {0.5F, -1});
  io::write_npy<std::complex<float>>(file("h0.npy"), {16, 16}, h0);
  io::save_scene(file("b.toml"), io::load_scene(put("a.toml", "amplitudes = 'h0.npy'\ntiles = 9")));
  EXPECT_EQ(*io::load_scene(file("b.toml")).settings.amplitudes, h0);
}

TEST_F(SceneFiles, ASceneThatCouldNotBeLoadedLeavesTheOldFile) {
  put("a.toml", "wind = 4");
  const auto bands = std::make_shared<const std::vector<MeasuredBand>>();
  const std::map<std::string, SeaScene> scenes{
      {"from no file", {.settings = {.measured = bands}}},
      {"UTF-8", {.settings = {.measured = bands}, .buoy_file = file("\xE9t\xE9")}},
      {"0 to 150", {.settings = {.wind_speed = -1}}}};
  for (const auto& scene : scenes) {
    EXPECT_THAT(refusal_of([&] { io::save_scene(file("a.toml"), scene.second); }),
                HasSubstr(scene.first));
  }
  EXPECT_EQ(text_of(file("a.toml")), "wind = 4");
}

TEST_F(SceneFiles, KeysThatDoNotFitTogetherAndHugeFilesAreRefused) {
  const std::map<std::string, std::string> mistakes{
      {"\nrecord = '2020-06-08T03:50'", "line 2: record needs a buoy"},
      {"buoy = 'a'\namplitudes = 'b'", "both give the waves"},
      {"buoy = 'gone'", "gone\" cannot be read"},
      {replaced(std::string(32'000, '.'), ".", "a.") + "a = 1", "more than 4096 dots"},
      {"", "is empty"},
      {std::string(io::largest_scene_file + 1, '#'), "more than 64 KiB"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal_of([&] { io::load_scene(put("a.toml", mistake.first)); }),
                HasSubstr(mistake.second));
  }
}

}  // namespace
}  // namespace spindrift::test
