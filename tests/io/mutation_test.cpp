#include <cmath>
#include <random>

#include "spindrift/io/scene_file.hpp"
#include "spindrift/io/spectrum_table.hpp"
#include "tests/io/support.hpp"

// A damaged file is either refused as input or gives a valid sea.

namespace spindrift::test {
namespace {

class Mutations : public WithFiles {
 protected:
  void expect_both_outcomes(std::string_view sample,
                            const std::function<void(const std::string&)>& read) {
    constexpr int trials = 1500;
    int refused = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const std::string text = mutated(std::string(sample));
      try {
        read(text);
      } catch (const Error& error) {
        ++refused;
        ASSERT_EQ(error.kind(), ErrorKind::invalid_input) << text;
        ASSERT_THAT(error.what(), testing::HasSubstr("mutant")) << text;
      }
    }
    EXPECT_GT(refused, trials / 50);
    EXPECT_LT(refused, trials - (trials / 50));
  }

 private:
  std::string mutated(std::string text) {
    constexpr std::array pieces{"",         " ",
                                "\n",       "#",
                                "(",        ")",
                                "-",        ".",
                                "0",        "9",
                                "MM",       "999",
                                "e99",      "nan",
                                "YY",       "\"",
                                "[",        "]",
                                "=",        ",",
                                "{",        ":",
                                "\\",       "\xff",
                                "\xc3\xa9", "99999999999999999999"};
    for (std::size_t edits = 1 + (random_() % 3); edits > 0 && !text.empty(); --edits) {
      const std::size_t start = random_() % text.size();
      const std::size_t length = random_() % 3;
      text.replace(start, length, pieces.at(random_() % pieces.size()));
    }
    return text;
  }

  std::mt19937 random_{5};
};

TEST_F(Mutations, OfBuoyFiles) {
  for (const std::string_view sample : {realtime_sample, historical_sample}) {
    expect_both_outcomes(sample, [&](const std::string& text) {
      const io::Buoy buoy(put("mutant", text));
      for (std::size_t i = 0; i < buoy.times().size(); ++i) {
        validate(SeaSettings{.measured = buoy.bands(i)});
      }
    });
  }
}

TEST_F(Mutations, OfSpectrumTables) {
  expect_both_outcomes(table_sample, [&](const std::string& text) {
    const auto table =
        std::make_shared<const DirectionalSpectrum>(io::read_spectrum_table(put("mutant", text)));
    ASSERT_TRUE(std::isfinite(spectrum_height({.directional = table}))) << text;
  });
}

TEST_F(Mutations, OfSceneFiles) {
  expect_both_outcomes(fixtures().at("tests/io/version-1.toml"), [](const std::string& text) {
    const SeaScene scene = make_scene(parse_scene(text, "mutant"));
    validate(scene.settings);
    ASSERT_EQ(make_scene(parse_scene(scene_text(scene), "again")).settings, scene.settings);
  });
}

}  // namespace
}  // namespace spindrift::test
