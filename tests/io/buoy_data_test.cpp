#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "spindrift/spectrum.hpp"
#include "tests/io/support.hpp"

// NDBC's own files, in the folder that SPINDRIFT_TEST_DATA names.

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using Names = std::vector<std::string>;

const Names realtime{"41010.data_spec", "41010.swdir", "41010.swdir2", "41010.swr1", "41010.swr2"};
const Names historical{"41010w2019part.txt", "41010d2019part.txt", "41010i2019part.txt",
                       "41010j2019part.txt", "41010k2019part.txt"};

class Ndbc : public WithFiles {
 protected:
  void SetUp() override {
    const char* data = std::getenv("SPINDRIFT_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
    if (data == nullptr) {
      GTEST_SKIP() << "SPINDRIFT_TEST_DATA is unset";
    }
    root_ = std::filesystem::path(data) / "ndbc";
  }

  [[nodiscard]] std::filesystem::path data(const std::string& name) const { return root_ / name; }

 private:
  std::filesystem::path root_;
};

double height_of(const io::Buoy& buoy, std::size_t record) {
  return spectrum_height({.measured = buoy.bands(record)});
}

TEST_F(Ndbc, HeightsAreThoseOfAnIndependentIntegration) {
  const io::Buoy recent(data(realtime[0]));
  EXPECT_NEAR(height_of(recent, recent.find(at("2020-06-08T03:50"))), 1.119, 0.001);
  EXPECT_NEAR(height_of(recent, recent.find(at("2020-06-02T02:50"))), 2.988, 0.001);
  const std::map<std::string, std::array<double, 3>> first_three{
      {historical[0], {1.902, 1.985, 1.741}}, {"44004w2000.txt", {1.289, 1.755, 1.726}}};
  for (const auto& [name, heights] : first_three) {
    const io::Buoy buoy(data(name));
    for (std::size_t i = 0; i < heights.size(); ++i) {
      EXPECT_NEAR(height_of(buoy, i), heights.at(i), 0.001) << name << " " << i;
    }
  }
}

TEST_F(Ndbc, EveryRealtimeRecordAgreesWithNdbcsOwnHeight) {
  const io::Buoy buoy(data(realtime[0]));
  std::ifstream summary(data("41010.spec"));
  int compared = 0;
  for (std::string line; std::getline(summary, line);) {
    std::array<int, 5> date{};
    double height = 0;
    if (std::istringstream(line) >> date[0] >> date[1] >> date[2] >> date[3] >> date[4] >> height) {
      // Its rows are stamped ten minutes earlier.
      const UtcMinute time =
          make_minute(date[0], date[1], date[2], date[3], date[4] + 10).value_or(UtcMinute());
      EXPECT_NEAR(height_of(buoy, buoy.find(time)), height, 0.12) << line;
      ++compared;
    }
  }
  EXPECT_EQ(compared, 149);
}

TEST_F(Ndbc, TheNewestPeakComesFrom196Degrees) {
  const io::Buoy buoy(data(realtime[0]));
  const SeaSpectrum spectrum({.measured = buoy.bands(buoy.times().size() - 1)});
  EXPECT_NEAR(1 / spectrum.peak_period(), 0.18, 0.002);
  // From 196 is towards 16, clockwise from north, and north is -z: -90 in our degrees.
  EXPECT_NEAR(spectrum.peak_direction(), 16 - 90, 1);
}

TEST_F(Ndbc, DirectionFilesChangeNoHeightAndMakeNoEnergyNegative) {
  for (const std::string& name : {realtime[0], historical[0]}) {
    const io::Buoy with(data(name));
    const io::Buoy without(put(name, text_of(data(name))));
    ASSERT_EQ(with.times().size(), without.times().size());
    for (std::size_t i = 0; i < with.times().size(); ++i) {
      ASSERT_TRUE(with.bands(i)->at(20).directions && !without.bands(i)->at(20).directions);
      EXPECT_DOUBLE_EQ(height_of(with, i), height_of(without, i));
      const SeaSpectrum spectrum({.measured = with.bands(i)});
      double least = 0;
      for (const auto bands = with.bands(i); const MeasuredBand& band : *bands) {
        for (int degrees = 0; degrees < 360; degrees += 15) {
          least = std::min(spectrum.density(band.hertz, degrees), least);
        }
      }
      EXPECT_EQ(least, 0) << name << " " << i;
    }
  }
}

TEST_F(Ndbc, FilesAsPeopleSaveThemGiveTheSameRecords) {
  using Text = const std::string&;
  const std::map<std::string, std::function<std::string(Text)>> changes{
      {"crlf", [](Text text) { return replaced(text, "\n", "\r\n"); }},
      {"mark", [](Text text) { return "\xEF\xBB\xBF" + text; }},
      {"tabs", [](Text text) { return replaced(text, " ", "\t"); }},
      {"empty lines", [](Text text) { return "\n" + replaced(text, "\n", "\n \n\n"); }},
      {"no last break", [](Text text) { return text.substr(0, text.size() - 1); }},
      {"gzip", [](Text text) { return text; }}};
  for (const Names& names : {realtime, historical}) {
    const Records clean = records_of(data(names[0]));
    for (const auto& [kind, change] : changes) {
      const char* ending = kind == "gzip" ? ".gz" : "";
      for (const std::string& name : names) {
        put(fmt::format("{}/{}{}", kind, name, ending), change(text_of(data(name))));
      }
      EXPECT_TRUE(records_of(file(kind + "/" + names[0] + ending)) == clean) << kind;
    }
  }
}

TEST_F(Ndbc, ACutFileIsRefusedByItsLine) {
  for (const std::string& name : {realtime[0], historical[0]}) {
    const std::string text = text_of(data(name));
    const std::string start = text.substr(0, 20'000);
    EXPECT_THAT(buoy_refusal(put(name, start)),
                HasSubstr(fmt::format("line {}:", std::ranges::count(start, '\n') + 1)));

    // Without its closing checksum and length, a gzip stream still gives all of `start`.
    const std::string packed = text_of(put("whole.gz", start));
    EXPECT_THAT(buoy_refusal(put("cut", packed.substr(0, packed.size() - 8))),
                HasSubstr(fmt::format("line {}: the gzip data are cut short",
                                      std::ranges::count(start, '\n') + 1)));
    EXPECT_THAT(buoy_refusal(put("cut", packed.substr(0, packed.size() / 2))),
                HasSubstr("the gzip data are cut short"));
  }
}

}  // namespace
}  // namespace spindrift::test
