// The C interface gives the bits of the C++ one, which other tests hold to references.

#include <algorithm>
#include <random>

#include "spindrift/filter.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/scene.hpp"
#include "spindrift/sea.hpp"
#include "spindrift/spectrum.hpp"
#include "spindrift/wake.hpp"
#include "tests/embed/c_support.hpp"

namespace spindrift::test {
namespace {

class CResults : public OnTargets {
 protected:
  void SetUp() override {
    OnTargets::SetUp();
    if (!IsSkipped()) {
      ours_ = std::make_unique<Device>(options());
      theirs_ = c_device(options().backend);
    }
  }

  [[nodiscard]] const Device& cpp() const { return *ours_; }
  [[nodiscard]] SpindriftDevice* c() const { return theirs_.get(); }

  template <class T>
  std::vector<T> noise(std::size_t count) {
    std::vector<T> values(count);
    std::ranges::generate(values, [&] { return std::uniform_real_distribution<float>()(random_); });
    return values;
  }

  template <class In, class Out>
  void expect_plan(const SpindriftPlanOptions& options, const Plan<In, Out>& reference) {
    const std::vector<In> input = noise<In>(reference.input_size());
    std::vector<Out> expected(reference.output_size());
    std::vector<Out> output(expected.size());
    reference.run(input, expected);
    const auto plan = SPINDRIFT_MAKE(plan, c(), &options);
    uint64_t in = 0;
    uint64_t out = 0;
    call(spindrift_plan_bytes, plan.get(), &in, &out);
    ASSERT_EQ(std::pair(in, out), std::pair(bytes_in(input), bytes_in(output)));
    call(spindrift_plan_run, plan.get(), SPINDRIFT_HOST_MEMORY, input.data(), in, output.data(),
         out);
    EXPECT_EQ(output, expected);
  }

  void expect_sea(const SpindriftSeaSettings& settings, const SeaSettings& same) const {
    Sea reference(cpp(), same);
    std::vector<float> expected(reference.field_count() / 8 * 9);
    std::vector<float> got(expected.size());
    const std::size_t count = reference.field_count();
    reference.read(3, std::span(expected).first(count), std::span(expected).subspan(count));
    const auto first = small_c_sea();
    const auto sea = SPINDRIFT_MAKE(sea, c(), &first);
    call(spindrift_sea_change, sea.get(), &settings);
    call(spindrift_sea_read, sea.get(), 3.0, got.data(), count, got.data() + count, count / 8);
    EXPECT_TRUE(got == expected);
    EXPECT_GT(std::ranges::max(got), 0);
  }

 private:
  std::unique_ptr<Device> ours_;
  Owner<SpindriftDevice> theirs_{nullptr, nullptr};
  std::mt19937 random_{7};
};

SPINDRIFT_RUN_ON(CResults, both_backends());

TEST_P(CResults, EachTransformWithItsStridesAndScaling) {
  auto given = fresh(spindrift_plan_options_init);
  given.shape[0] = 5;
  given.shape[1] = 6;
  expect_plan(given, ComplexPlan<float>(cpp(), Direction::forward, {.shape = {5, 6}}));

  given.number = SPINDRIFT_FLOAT64;
  given.scaling = SPINDRIFT_SCALING_ORTHO;
  given.batch = 2;
  given.input_row_stride = 7;
  given.input_batch_stride = 40;
  given.output_row_stride = 8;
  given.output_batch_stride = 50;
  const PlanOptions same{{5, 6}, 2, Scaling::ortho, {7, 40}, {8, 50}};
  given.transform = SPINDRIFT_IFFT;
  expect_plan(given, ComplexPlan<double>(cpp(), Direction::inverse, same));
  given.transform = SPINDRIFT_RFFT;
  expect_plan(given, RealToComplexPlan<double>(cpp(), same));
  given.transform = SPINDRIFT_IRFFT;
  expect_plan(given, ComplexToRealPlan<double>(cpp(), same));
}

TEST_P(CResults, APlanRunsInPlaceInARangeOfAnArray) {
  auto given = fresh(spindrift_plan_options_init);
  given.shape[0] = 2;
  const auto plan = SPINDRIFT_MAKE(plan, c(), &given);
  const auto array = SPINDRIFT_MAKE(array, c(), 20);
  std::vector<float> values{3, 0, 1, 0};
  call(spindrift_array_upload, array.get(), 4, values.data(), 16);
  void* address = nullptr;
  call(spindrift_array_address, array.get(), &address);
  call(spindrift_plan_run_in_place, plan.get(), SPINDRIFT_DEVICE_MEMORY,
       static_cast<char*>(address) + 4, 16);
  call(spindrift_device_finish, c());
  call(spindrift_array_download, array.get(), 4, values.data(), 16);
  EXPECT_THAT(values, testing::ElementsAre(4, 0, 2, 0));
  SPINDRIFT_EXPECT_REFUSAL("20", call(spindrift_array_download, array.get(), 8, values.data(), 16));
}

TEST_P(CResults, EverySettingAndPresetOfASea) {
  SpindriftSeaSettings given = small_c_sea();
  expect_sea(given, {.resolution = 16});
  for (const std::string_view name : preset_names()) {
    call(spindrift_sea_settings_preset, std::string(name).c_str(), &given, sizeof given);
    SeaSettings same = preset(name);
    given.resolution = same.resolution = 16;
    expect_sea(given, same);
  }
  given = {sizeof given,
           SPINDRIFT_SPECTRUM_TMA,
           SPINDRIFT_SPREADING_MITSUYASU,
           32,
           {90, 20},
           15,
           70,
           40,
           0.002,
           6,
           0.5,
           8,
           100,
           60,
           1.4,
           9,
           5,
           nullptr,
           0,
           nullptr,
           0,
           0,
           0,
           2.5,
           nullptr,
           0,
           nullptr,
           0,
           nullptr};
  expect_sea(given, {.spectrum = Spectrum::tma,
                     .gamma = 2.5,
                     .wind_speed = 15,
                     .direction = 70,
                     .fetch_km = 40,
                     .phillips_constant = 0.002,
                     .spreading = Spreading::mitsuyasu,
                     .depth = 6,
                     .swell_height = 0.5,
                     .swell_period = 8,
                     .swell_direction = 100,
                     .loop = 60,
                     .chop = 1.4,
                     .seed = 5,
                     .resolution = 32,
                     .tiles = {90, 20},
                     .foam = 9});
}

TEST_P(CResults, ASeaByHeightAndPeriodOrFromATable) {
  SpindriftSeaSettings given = small_c_sea();
  given.hs = 3;
  given.tp = 9;
  given.spreading = SPINDRIFT_SPREADING_NONE;
  expect_sea(given, {.hs = 3, .tp = 9, .spreading = Spreading::none, .resolution = 16});
  given.spectrum = SPINDRIFT_SPECTRUM_REGULAR;
  expect_sea(given, {.spectrum = Spectrum::regular, .hs = 3, .tp = 9, .resolution = 16});

  const DirectionalSpectrum table{{0.1, 0.2}, {0, 120, 240}, {0.01, 0.02, 0, 0, 0.005, 0}};
  given = small_c_sea();
  given.table_hertz = table.hertz.data();
  given.table_hertz_count = 2;
  given.table_degrees = table.degrees.data();
  given.table_degrees_count = 3;
  given.table_density = table.density.data();
  expect_sea(given,
             {.resolution = 16, .directional = std::make_shared<DirectionalSpectrum>(table)});
}

TEST(CSeaInfo, GivesTheTilesInUseAndWhatIsLost) {
  SpindriftSeaSettings given = small_c_sea();
  given.loop = 10;
  SpindriftSeaInfo info;
  call(spindrift_sea_settings_info, &given, &info, sizeof info);
  const SeaSpectrum same({.loop = 10, .resolution = 16});
  EXPECT_EQ(std::vector(info.tiles, info.tiles + info.cascades), same.settings().tiles);
  EXPECT_EQ(info.height, same.height());
  EXPECT_EQ(info.peak_period, same.peak_period());
  EXPECT_EQ(info.losses, same.losses().at(0));
}

TEST_P(CResults, TheKinematicsOfAPointInTheWater) {
  const Water expected =
      Gauge(cpp(), {.resolution = 16}).ask_within(std::array{WaterPoint{1, -2, 3}}, 4).water()[0];
  const SpindriftSeaSettings sea = small_c_sea();
  const auto gauge = SPINDRIFT_MAKE(gauge, c(), &sea);
  const SpindriftWaterPoint point{1, -2, 3};
  const auto reading =
      make(spindrift_gauge_ask_within, spindrift_reading_destroy, gauge.get(), &point, 1, 4.0);
  SpindriftKinematics kinematics{};
  call(spindrift_reading_kinematics, reading.get(), &kinematics, 1);
  EXPECT_EQ(std::to_array(kinematics.velocity), expected.velocity);
  EXPECT_EQ(std::to_array(kinematics.acceleration), expected.acceleration);
  EXPECT_EQ(kinematics.pressure, expected.pressure);
}

TEST(CLook, OfAPresetHasEachOfItsValues) {
  SpindriftLook look;
  call(spindrift_look_preset, "storm", &look, sizeof look);
  EXPECT_EQ(preset_scene("storm").look,
            (Look{look.sun_azimuth, look.sun_elevation, look.cloud_cover, look.visibility_km,
                  std::to_array(look.water_colour), look.clarity, look.exposure, look.bloom}));
}

TEST_P(CResults, ASeaOfAmplitudesOrOfMeasuredBands) {
  const auto amplitudes = noise<std::complex<float>>(4 * 16 * 16);
  SpindriftSeaSettings given = small_c_sea();
  given.amplitudes = reinterpret_cast<const float*>(amplitudes.data());
  given.amplitude_count = amplitudes.size();
  expect_sea(given, {.resolution = 16,
                     .amplitudes = std::make_shared<std::vector<std::complex<float>>>(amplitudes)});

  const std::array<SpindriftBand, 2> bands{{{0.1, 2, 40, 50, 0.8, 0.6}, {0.2, 1, 0, 0, -1, 0}}};
  given = small_c_sea();
  given.bands = bands.data();
  given.band_count = bands.size();
  const std::vector<MeasuredBand> same{{0.1, 2, BandDirections{40, 50, 0.8, 0.6}}, {0.2, 1}};
  expect_sea(given,
             {.resolution = 16, .measured = std::make_shared<std::vector<MeasuredBand>>(same)});
}

TEST_P(CResults, AGaugeWithAWakeWhoseReadingOutlivesIt) {
  Wake same_wake(cpp(), {40, 32, 5, 7});
  same_wake.splash({1, 2}, 4, 0.5);
  same_wake.advance(0.2, {3, 1}, std::array{Hull{{4, 2}, 20, 3, 1, 8, 7, 0.4, 0.5}});
  Gauge same_gauge(cpp(), {.wind_speed = 4, .resolution = 16});
  same_gauge.add(same_wake);
  const Reading expected = same_gauge.ask(std::array<Place, 2>{{{1, 3}, {5, 2}}}, 2);

  const SpindriftWakeSettings patch{sizeof patch, 32, 40, 5, 7};
  const auto wake = SPINDRIFT_MAKE(wake, c(), &patch);
  const SpindriftHull hull{4, 2, 20, 3, 1, 8, 7, 0.4, 0.5};
  call(spindrift_wake_splash, wake.get(), 1, 2, 4, 0.5);
  call(spindrift_wake_advance, wake.get(), 0.2, 3, 1, &hull, 1);
  SpindriftSeaSettings sea = small_c_sea();
  auto gauge = SPINDRIFT_MAKE(gauge, c(), &sea);
  sea.wind_speed = 4;
  call(spindrift_gauge_change, gauge.get(), &sea);
  call(spindrift_gauge_add_wake, gauge.get(), wake.get());
  const std::array<SpindriftPlace, 2> places{{{1, 3}, {5, 2}}};
  const auto reading =
      make(spindrift_gauge_ask, spindrift_reading_destroy, gauge.get(), places.data(), 2, 2.0);
  gauge.reset();

  std::array<SpindriftWater, 2> water{};
  call(spindrift_reading_water, reading.get(), water.data(), 2);
  for (std::size_t n = 0; const Water& same : expected.water()) {
    EXPECT_EQ(water.at(n).height, same.height);
    EXPECT_EQ(std::to_array(water.at(n).normal), same.normal);
    EXPECT_EQ(std::to_array(water.at(n++).velocity), same.velocity);
  }
  int32_t ready = 0;
  call(spindrift_reading_ready, reading.get(), &ready);
  EXPECT_EQ(ready, 1);
  SPINDRIFT_EXPECT_REFUSAL("`count` is 1",
                           call(spindrift_reading_water, reading.get(), water.data(), 1));
}

TEST_P(CResults, EachOperationWithItsDefaults) {
  const auto table = std::make_shared<const Table>(Table{3, 2, 1, noise<float>(6)});
  const auto gain = std::make_shared<const Gain::Function>(
      [](double fx, double fy) { return std::complex(1 - fy * fy, fx); });
  const std::vector<Operation> kinds{Gaussian{},
                                     Sharpen{},
                                     LensBlur{},
                                     MotionBlur{},
                                     Lowpass{},
                                     Highpass{},
                                     Bandpass{},
                                     Notch{},
                                     Mask{table},
                                     Convolve{table},
                                     Wiener{table},
                                     Gain{gain},
                                     RichardsonLucy{table},
                                     Bloom{.kernel = table}};
  const std::vector<float> input = noise<float>(3 * 20 * 16);
  std::vector<std::uint16_t> expected(input.size());
  std::vector<std::uint16_t> output(input.size());
  Filter reference(cpp(), {.width = 20,
                           .height = 16,
                           .input = {{.channels = 3}},
                           .output = {{Number::uint16, 3, Encoding::srgb}}});
  auto given = fresh(spindrift_filter_options_init);
  given.width = 20;
  given.height = 16;
  given.input.channels = 3;
  given.output = {SPINDRIFT_UINT16, 3, SPINDRIFT_ENCODING_SRGB, SPINDRIFT_ALPHA_NONE, 0, 0};
  const auto filter = SPINDRIFT_MAKE(filter, c(), &given, nullptr);
  for (int32_t kind = SPINDRIFT_GAUSSIAN; kind <= SPINDRIFT_BLOOM; ++kind) {
    reference.change({{kinds.at(kind)}, Boundary::wrap});
    reference.run(input, expected);
    auto operation = fresh(spindrift_operation_init, kind);
    operation.table = table->values.data();
    operation.table_width = 3;
    operation.table_height = 2;
    operation.gain_user = const_cast<Gain::Function*>(gain.get());
    operation.gain = [](void* user, double fx, double fy, double* parts) {
      *reinterpret_cast<std::complex<double>*>(parts) =
          (*static_cast<Gain::Function*>(user))(fx, fy);
    };
    const SpindriftFilterSettings settings{sizeof settings, SPINDRIFT_BOUNDARY_WRAP, &operation, 1};
    call(spindrift_filter_change, filter.get(), &settings);
    call(spindrift_filter_run, filter.get(), SPINDRIFT_HOST_MEMORY, input.data(), bytes_in(input),
         output.data(), bytes_in(output));
    EXPECT_TRUE(output == expected) << "kind " << kind;
  }
}

}  // namespace
}  // namespace spindrift::test
