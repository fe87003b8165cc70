#include "spindrift/io/spectrum_table.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "spindrift/io/scene_file.hpp"
#include "spindrift/spectrum.hpp"
#include "tests/io/support.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class SpectrumTables : public WithFiles {
 protected:
  DirectionalSpectrum table_of(std::string_view text) {
    return io::read_spectrum_table(put("table.csv", text));
  }

  SeaSpectrum spectrum_of(std::string_view text) {
    return SeaSpectrum(
        {.directional = std::make_shared<const DirectionalSpectrum>(table_of(text))});
  }
};

TEST_F(SpectrumTables, GiveTheirHeightPeriodAndDirection) {
  const SeaSpectrum spectrum = spectrum_of(table_sample);
  EXPECT_NEAR(spectrum.height(), 4 * std::sqrt((0.01 + 0.09 + 0.005) * 90 * 0.05), 1e-5);
  EXPECT_NEAR(spectrum.peak_period(), 1 / 0.15, 0.01);
  // Most come from the west and some from the north, so they go east and a little south.
  EXPECT_NEAR(spectrum.peak_direction(), std::atan2(0.01, 0.08) * 180 / std::numbers::pi, 0.1);
}

TEST_F(SpectrumTables, OfAPartOfTheCompassHaveNoWavesFromElsewhere) {
  const SeaSpectrum spectrum = spectrum_of("f,350,0,10\n0.1,1,1,1\n0.2,1,1,1\n");
  EXPECT_NEAR(spectrum.height(), 4 * std::sqrt(30 * 0.2), 1e-5);
  EXPECT_EQ(spectrum.density(0.1, 0), 0);
  EXPECT_NEAR(spectrum.peak_direction(), 90, 0.1);
}

TEST_F(SpectrumTables, AreTheSameHoweverTheyWereSaved) {
  const DirectionalSpectrum clean = table_of(table_sample);
  const std::string sample(table_sample);
  for (const std::string& text :
       {"\xEF\xBB\xBF" + replaced(sample, "\n", "\r\n"),
        replaced(replaced(sample, ",", ";"), ".", ","), replaced(sample, ",", "\t"),
        replaced(sample, "freq", ""), replaced(sample, "\n", ",,\n\n"),
        "Station 5, January\n# m2/Hz/deg\n" + replaced(sample, ",", " , "),
        "\"" + replaced(replaced(sample, ",", "\",\""), "\n", "\"\n\"") + "\"",
        std::string("f,0,90,180,270,360\n0.2,0,0,0,5e-3,0\n0.15,.01,0,0,.08,.01\n0.1,0,0,0,.01,"
                    "0\n0,0,0,0,0,0")}) {
    EXPECT_EQ(table_of(text), clean) << text;
  }
}

TEST_F(SpectrumTables, LoseTheNegativeLobesOfASeriesAndKeepTheirSum) {
  EXPECT_THAT(table_of("f,0,120,240\n0.1,3,1,-1\n0.2,0,0,0\n").density,
              ElementsAre(2.25, 0.75, 0, 0, 0, 0));
}

TEST_F(SpectrumTables, MistakesAreNamedWithTheirLine) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"0.08", "-999", "line 3: the density in column 5 is negative"},
      {"0.08", "nan", "line 3: the density in column 5 cannot be \"nan\""},
      {",0.08", "", "line 3: there are 3 densities for 4 directions"},
      {"0.15,0.01", "0.15,", "line 3: the density in column 2 cannot be \"\""},
      {"0.15", "0.1", "line 3: the frequency 0.1 Hz is given again"},
      {"0.15", "90", "line 3: the frequency in column 1 cannot be \"90\""},
      {"freq,0,90,180,270\n", "", "line 1: the table starts with the number 0.1"},
      {"90,180,270", "1.57,3.14,4.71", "line 1: the directions run only from 0 to 4.71"},
      {"180", "90", "the direction 90 twice"},
      {std::string(table_sample), "hello", "no row of directions"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal_of([&] { table_of(replaced(table_sample, mistake[0], mistake[1])); }),
                AllOf(HasSubstr("table.csv"), HasSubstr(mistake[2])));
  }
}

TEST_F(SpectrumTables, AreSavedWithAScene) {
  put("table.csv", table_sample);
  const io::LoadedScene scene =
      io::load_scene(put("a.toml", "wave-spectrum = 'table.csv'\nwind = 12"));
  EXPECT_THAT(scene.ignored, ElementsAre(HasSubstr("line 2: wind has no effect")));
  io::save_scene(file("b.toml"), scene);
  const io::LoadedScene again = io::load_scene(file("b.toml"));
  EXPECT_EQ(*again.settings.directional, table_of(table_sample));
  EXPECT_TRUE(has_automatic_tiles(again.settings));
}

}  // namespace
}  // namespace spindrift::test
