// What the C interface does with wrong, older and newer callers.

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <limits>
#include <span>

#include "tests/embed/c_support.hpp"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

/// A struct as a later header might have it.
template <class Struct>
struct Newer {
  Struct known;
  double added = 1;
};

class CBoundary : public testing::Test {
 protected:
  [[nodiscard]] SpindriftDevice* device() const { return device_.get(); }

  [[nodiscard]] std::vector<float> fields_of(const SpindriftSeaSettings* settings) const {
    std::vector<float> fields(8 * 4 * 16 * 16);
    call(spindrift_sea_read, SPINDRIFT_MAKE(sea, device(), settings).get(), 1.0, fields.data(),
         fields.size(), nullptr, 0);
    return fields;
  }

  /// Of a picture of 4 x 4 floats.
  [[nodiscard]] std::vector<float> filtered(const SpindriftOperation* operations, uint64_t count,
                                            float value = 1) const {
    auto options = fresh(spindrift_filter_options_init);
    options.width = options.height = 4;
    options.input.channels = options.output.channels = 1;
    const SpindriftFilterSettings settings{sizeof settings, 0, operations, count};
    std::vector<float> pixels(16);
    pixels[5] = value;
    call(spindrift_filter_run, SPINDRIFT_MAKE(filter, device(), &options, &settings).get(),
         SPINDRIFT_HOST_MEMORY, pixels.data(), 64, pixels.data(), 64);
    return pixels;
  }

 private:
  Owner<SpindriftDevice> device_ = c_device(Backend::cpu);
};

TEST_F(CBoundary, AnOlderStructIsNeverOverrunAndGetsTheDefaults) {
  const SpindriftSeaSettings whole = small_c_sea();
  SpindriftSeaSettings older;
  std::ranges::fill(std::as_writable_bytes(std::span(&older, 1)), std::byte{0xFF});
  spindrift_sea_settings_init(&older, offsetof(SpindriftSeaSettings, direction));
  EXPECT_TRUE(std::isnan(older.direction));
  older.resolution = 16;
  EXPECT_EQ(fields_of(&older), fields_of(&whole));

  SpindriftDeviceInfo info{};
  call(spindrift_device_info, device(), &info, offsetof(SpindriftDeviceInfo, reason));
  EXPECT_THAT(info.name, StartsWith("CPU"));
  EXPECT_EQ(info.reason, nullptr);
}

TEST_F(CBoundary, ANewerStructWorksUntilItSetsANewMember) {
  const SpindriftSeaSettings whole = small_c_sea();
  Newer<SpindriftSeaSettings> newer{};
  spindrift_sea_settings_init(&newer.known, sizeof newer);
  EXPECT_EQ(newer.added, 0);
  newer.known.resolution = 16;
  EXPECT_EQ(fields_of(&newer.known), fields_of(&whole));
  newer.added = 2;
  SPINDRIFT_EXPECT_REFUSAL("`settings` sets a member", return fields_of(&newer.known));
}

TEST_F(CBoundary, ArraysOfNewerOperationsKeepTheirStride) {
  std::array<SpindriftOperation, 2> ours{};
  std::array<Newer<SpindriftOperation>, 2> newer{};
  for (const int32_t kind : {SPINDRIFT_GAUSSIAN, SPINDRIFT_SHARPEN}) {
    spindrift_operation_init(&ours.at(kind), sizeof ours[0], kind);
    spindrift_operation_init(&newer.at(kind).known, sizeof newer[0], kind);
  }
  EXPECT_EQ(filtered(&newer[0].known, 2), filtered(ours.data(), 2));
  EXPECT_NE(filtered(ours.data(), 1), filtered(ours.data(), 2));
}

TEST_F(CBoundary, WrongArgumentsAreNamed) {
  SpindriftSeaSettings sea = small_c_sea();
  SPINDRIFT_EXPECT_REFUSAL("spindrift_sea_create: `device` is null",
                           SPINDRIFT_MAKE(sea, nullptr, &sea));
  SPINDRIFT_EXPECT_REFUSAL("`sea` is null", call(spindrift_sea_create, device(), &sea, nullptr));
  SPINDRIFT_EXPECT_REFUSAL("`options` is null", SPINDRIFT_MAKE(plan, device(), nullptr));
  SPINDRIFT_EXPECT_REFUSAL("gl_loader", SPINDRIFT_MAKE(ocean, device(), &sea, nullptr));
  SPINDRIFT_EXPECT_REFUSAL("`name` is null",
                           call(spindrift_sea_settings_preset, nullptr, &sea, sizeof sea));
  SPINDRIFT_EXPECT_REFUSAL("storm", call(spindrift_sea_settings_preset, "gale", &sea, sizeof sea));
  SPINDRIFT_EXPECT_REFUSAL("sizeof", call(spindrift_sea_settings_preset, "calm", &sea, 0));
  SPINDRIFT_EXPECT_REFUSAL(
      "`sea` is a SpindriftDevice",
      call(spindrift_sea_change, reinterpret_cast<SpindriftSea*>(device()), &sea));
  SPINDRIFT_EXPECT_REFUSAL("`fields` is null",
                           call(spindrift_sea_read, SPINDRIFT_MAKE(sea, device(), &sea).get(), 0,
                                nullptr, 8, nullptr, 0));

  const auto expect_refusal = [&](const char* words, auto member, auto value) {
    SpindriftSeaSettings wrong = sea;
    wrong.*member = value;
    SPINDRIFT_EXPECT_REFUSAL(words, return fields_of(&wrong));
  };
  expect_refusal("`settings` has a size of 0", &SpindriftSeaSettings::size, 0);
  expect_refusal("`settings` has a size of 12", &SpindriftSeaSettings::size, 12);
  expect_refusal("`settings` has a size of 80000", &SpindriftSeaSettings::size, 80000);
  expect_refusal("`spectrum` is 5", &SpindriftSeaSettings::spectrum, 5);
  expect_refusal("`bands` is null", &SpindriftSeaSettings::band_count, 3);
  expect_refusal("wind", &SpindriftSeaSettings::wind_speed, -1);

  auto operation = fresh(spindrift_operation_init, SPINDRIFT_LOWPASS);
  operation.parameters[1] = 1.5;
  SPINDRIFT_EXPECT_REFUSAL("order is 1.5", return filtered(&operation, 1));
  SPINDRIFT_EXPECT_REFUSAL("`operations` is said", return filtered(&operation, UINT64_MAX));
  for (const auto& [kind, words] : {std::pair{-1, "`kind` is -1"},
                                    {SPINDRIFT_GAIN, "`gain` is null"},
                                    {SPINDRIFT_MASK, "`table_width`"}}) {
    const SpindriftOperation incomplete = fresh(spindrift_operation_init, kind);
    const std::string expected = words;
    SPINDRIFT_EXPECT_REFUSAL(expected, return filtered(&incomplete, 1));
  }
}

TEST_F(CBoundary, AFailureNeedsNoErrorAndLeavesANullHandle) {
  auto* array = reinterpret_cast<SpindriftArray*>(device());
  EXPECT_EQ(spindrift_array_create(device(), uint64_t{1} << 50, &array, nullptr),
            SPINDRIFT_OUT_OF_MEMORY);
  EXPECT_EQ(array, nullptr);
  spindrift_array_destroy(array);
  EXPECT_STREQ(spindrift_status_name(SPINDRIFT_OUT_OF_MEMORY), "out of memory");
  EXPECT_STREQ(spindrift_status_name(-1), "unknown status");
}

TEST_F(CBoundary, ALongMessageIsCutBetweenCharacters) {
  for (std::string name : {"", "x", "xx"}) {
    while (name.size() < 2000) {
      name += "\xE6\xB3\xA2";
    }
    SpindriftLook look;
    SpindriftError error;
    ASSERT_NE(spindrift_look_preset(name.c_str(), &look, sizeof look, &error), SPINDRIFT_OK);
    EXPECT_THAT(error.message, testing::EndsWith("\xE6\xB3\xA2"));
  }
}

TEST_F(CBoundary, AnExceptionFromACallbackBecomesAStatus) {
  auto operation = fresh(spindrift_operation_init, SPINDRIFT_GAIN);
  operation.gain = [](void*, double, double, double*) { throw 7; };
  EXPECT_THAT([&] { return filtered(&operation, 1); }, fails_with(ErrorKind::failed, "callback"));
}

TEST_F(CBoundary, AHostThatTrapsOnFloatsIsNotTrappedAndKeepsItsModes) {
  int traps_inside = -1;
  auto operation = fresh(spindrift_operation_init, SPINDRIFT_GAIN);
  operation.gain_user = &traps_inside;
  operation.gain = [](void* user, double, double, double*) {
    *static_cast<int*>(user) = fegetexcept();
  };
  constexpr int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
  std::feclearexcept(FE_ALL_EXCEPT);
  if (feenableexcept(traps) == -1) {
    GTEST_SKIP() << "This processor cannot trap.";
  }
  const std::vector<float> pixels =
      filtered(&operation, 1, std::numeric_limits<float>::quiet_NaN());
  EXPECT_EQ(fedisableexcept(traps), traps);
  EXPECT_EQ(traps_inside, 0);
  EXPECT_THAT(pixels, testing::Each(0));
}

TEST_F(CBoundary, TheLogTellsOfTheDeviceAndOfErrorsOfObjectsThatOutliveIt) {
  using Lines = std::vector<std::pair<int32_t, std::string>>;
  Lines lines;
  auto options = fresh(spindrift_device_options_init);
  options.log_user = &lines;
  options.log = [](void* user, int32_t level, const char* message) {
    static_cast<Lines*>(user)->emplace_back(level, message);
  };
  auto logged = SPINDRIFT_MAKE(device, &options);
  SpindriftDeviceInfo info;
  call(spindrift_device_info, logged.get(), &info, sizeof info);
  Lines expected{{SPINDRIFT_LOG_INFO, info.name}};
  if (info.backend == SPINDRIFT_BACKEND_CPU) {
    expected.emplace_back(SPINDRIFT_LOG_WARNING, info.reason);
  }
  const SpindriftSeaSettings settings = small_c_sea();
  const auto sea = SPINDRIFT_MAKE(sea, logged.get(), &settings);
  logged.reset();
  EXPECT_EQ(lines, expected);

  lines.clear();
  spindrift_sea_read(sea.get(), 0, nullptr, 0, nullptr, 0, nullptr);
  spindrift_plan_destroy(reinterpret_cast<SpindriftPlan*>(sea.get()));
  EXPECT_THAT(lines, ElementsAre(Pair(SPINDRIFT_LOG_ERROR, StartsWith("spindrift_sea_read: ")),
                                 Pair(SPINDRIFT_LOG_ERROR, HasSubstr("is a SpindriftSea"))));
}

}  // namespace
}  // namespace spindrift::test
