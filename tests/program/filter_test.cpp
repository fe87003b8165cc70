// `spindrift filter` from file to file, and `spindrift fft` with pictures.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <random>

#include "spindrift/filter.hpp"
#include "spindrift/io/image.hpp"
#include "spindrift/io/npy.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

using Floats = std::vector<float>;

void expect_near(const Floats& got, const Floats& expected, double tolerance) {
  ASSERT_EQ(got.size(), expected.size());
  for (std::size_t i = 0; i < got.size(); ++i) {
    ASSERT_NEAR(got[i], expected[i], tolerance) << "at " << i;
  }
}

class FilterFiles : public InFolder {
 protected:
  void save(const std::string& name, const io::Shape& shape, const Floats& values) const {
    io::write_npy<float>(file(name), shape, values);
  }
  [[nodiscard]] Floats load(const std::string& name) const {
    return io::NpyReader(file(name)).read<float>();
  }
  [[nodiscard]] io::Shape shape_of(const std::string& name) const {
    return io::NpyReader(file(name)).header().shape;
  }
  [[nodiscard]] Floats filtered(const std::string& input, const std::string& flags) const {
    succeed(fmt::format("filter {} out.npy {}", input, flags));
    return load("out.npy");
  }
};

TEST_F(FilterFiles, EachFlagIsItsOperationInTheOrderGiven) {
  std::mt19937 random(3);
  Floats input(31 * 20 * 3);
  std::ranges::generate(input, [&] { return std::uniform_real_distribution<float>()(random); });
  save("in.npy", {20, 31, 3}, input);
  const auto k = std::make_shared<const Table>(Table{3, 2, 1, {.1F, .2F, .05F, .4F, .15F, .1F}});
  save("k.npy", {2, 3}, k->values);
  const std::pair<const char*, std::vector<Operation>> cases[] = {
      {"", {}},
      {"--gaussian 1 --sharpen 2,0.5 --gaussian 1.5", {Gaussian{1}, Sharpen{2, .5}, Gaussian{1.5}}},
      {"--lens-blur 2.5 --motion-blur 6,-30", {LensBlur{2.5}, MotionBlur{6, -30}}},
      {"--order 3 --lowpass 0.3 --notch -0.2,0.1,0.1", {Lowpass{.3, 3}, Notch{-.2, .1, .1, 3}}},
      {"--highpass 0.1 --order 1 --bandpass 0.1,0.3 --order 4",
       {Highpass{.1, 1}, Bandpass{.1, .3, 4}}},
      {"--mask k.npy --convolve k.npy", {Mask{k}, Convolve{k}}},
      {"--balance 0.2 --wiener k.npy", {Wiener{k, .2}}},
      {"--gaussian 1 --richardson-lucy k.npy --iterations 3", {Gaussian{1}, RichardsonLucy{k, 3}}},
      {"--iterations 3 --richardson-lucy k.npy --gaussian 1", {RichardsonLucy{k, 3}, Gaussian{1}}},
      {"--bloom-kernel k.npy --bloom 0.5", {Bloom{.5, k}}},
      {"--bloom 0.5", {Bloom{.5}}}};
  const Device cpu({.backend = Backend::cpu});
  const FilterEnd rgb{{Number::float32, 3}};
  for (const auto& [flags, operations] : cases) {
    SCOPED_TRACE(flags);
    Floats expected(input.size());
    Filter(cpu, {31, 20, rgb, rgb}, {operations}).run(input, expected);
    expect_near(filtered("in.npy", flags), expected, 2e-5);
    EXPECT_EQ(shape_of("out.npy"), (io::Shape{20, 31, 3}));
  }
}

TEST_F(FilterFiles, BoundariesAreScipys) {
  save("in.npy", {1, 4}, {1, 2, 3, 4});
  save("mean.npy", {5}, Floats(5, 0.2F));
  const auto mean = [&](const std::string& flag) {
    return filtered("in.npy", "--convolve mean.npy " + flag);
  };
  expect_near(mean(""), {1.8F, 2.2F, 2.8F, 3.2F}, 1e-5);
  expect_near(mean("--boundary clamp"), {1.6F, 2.2F, 2.8F, 3.4F}, 1e-5);
  expect_near(mean("--boundary zero"), {1.2F, 2, 2, 1.8F}, 1e-5);
  expect_near(mean("--boundary wrap"), {2.6F, 2.8F, 2.2F, 2.4F}, 1e-5);
}

TEST_F(FilterFiles, ReplacedPixelsAreReportedAndOutMayBeIn) {
  save("in.npy", {1, 4}, {1, NAN, INFINITY, 4});
  const Outcome outcome = spindrift("filter in.npy in.npy --backend cpu");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "\"in.npy\" has NaN or infinity in 2 pixels"));
  EXPECT_EQ(load("in.npy"), (Floats{1, 0, 0, 4}));
  EXPECT_EQ(spindrift("filter in.npy in.npy --backend cpu").err, "");
}

TEST_F(FilterFiles, WrongInputIsNamedAndTheOutputStays) {
  save("in.npy", {2, 2}, {1, 2, 3, 4});
  save("negative.npy", {2}, {2, -1});
  std::ofstream(file("cut.npy")) << read_text(file("in.npy")).substr(0, 130);
  std::ofstream(file("empty.png")).flush();
  std::ofstream(file("out.npy")) << "precious";
  const char* cases[][3] = {
      {"in.npy out.npy --gaussian -1", "--gaussian", "0 to 2000"},
      {"in.npy out.npy --gaussian nan", "--gaussian", "0 to 2000"},
      {"in.npy out.npy --sharpen 2", "--sharpen", "SIGMA,AMOUNT, from 0 to 2000"},
      {"in.npy out.npy --notch 0.6,0,0.1", "--notch", "-0.5 to 0.5"},
      {"in.npy out.npy --bandpass 0.2,0.1", "--bandpass", "0.2 to 10"},
      {"in.npy out.npy --lowpass 0.1 --order 0", "--order", "1 to 32"},
      {"in.npy out.npy --lowpass 0.1 --order 1 --order 2", "--order", "once for each"},
      {"in.npy out.npy --gaussian 1 --order 2", "--order", "nothing to apply to"},
      {"in.npy out.npy --balance 1", "--balance", "--wiener"},
      {"in.npy out.npy --iterations 1", "--iterations", "--richardson-lucy"},
      {"in.npy out.npy --bloom-kernel in.npy", "--bloom-kernel", "Add --bloom"},
      {"in.npy out.npy --richardson-lucy negative.npy", "--richardson-lucy", "from 0 to"},
      {"in.npy out.npy --boundary odd", "--boundary", "mirror, clamp, zero, wrap"},
      {"in.npy out.npy --convolve gone.npy", "gone.npy", "cannot be read"},
      {"in.npy out.what", "out.what", ".npy"},
      {"in.npy out.npy --headless", "--headless", "for the view"},
      {"sample:cat out.npy", "sample:cat", "sample:night"},
      {"sample:ocean out.npy", "sample:ocean", "view"},
      {"cut.npy out.npy", "cut.npy", "cut short"},
      {"empty.png out.npy", "empty.png", "is empty"}};
  for (const auto& [arguments, name, words] : cases) {
    SCOPED_TRACE(arguments);
    const Outcome outcome = spindrift(std::string("filter ") + arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
    EXPECT_TRUE(contains(outcome.err, name));
    EXPECT_TRUE(contains(outcome.err, words));
    EXPECT_EQ(read_text(file("out.npy")), "precious");
  }
}

/// With no overlay at 640 x 400, a picture of 100 x 68 fills panes of 200 x 136 that start at
/// x = 10, 220 and 430 and y = 32. The wipe is below, with its line at x = 320.
class FilterView : public FilterFiles {
 protected:
  [[nodiscard]] Screenshot shoot(const std::string& arguments) const {
    succeed("filter --headless --size 640x400 --frames 1 --no-overlay --screenshot shot.npy " +
            arguments);
    return Screenshot(file("shot.npy"));
  }
};

TEST_F(FilterView, ShowsInputSpectrumResultAndWipeUpright) {
  Floats picture(68 * 100 * 3);
  for (int pixel = 0; pixel < 34 * 100; ++pixel) {
    picture[3 * pixel] = 1;  // The top half is red.
  }
  save("in.npy", {68, 100, 3}, picture);
  save("half.npy", {1}, {0.5});
  const Screenshot shot = shoot("in.npy --convolve half.npy");
  using Colour = Screenshot::Colour;
  const auto colour = [&](int x, int y) { return shot.mean(x, y, x + 1, y + 1); };
  EXPECT_EQ(colour(110, 60), (Colour{255, 0, 0}));
  EXPECT_EQ(colour(110, 140), (Colour{0, 0, 0}));
  EXPECT_NEAR(colour(530, 60)[0], 187.5, 0.5);
  EXPECT_EQ(colour(530, 140), (Colour{0, 0, 0}));
  EXPECT_EQ(colour(300, 230), (Colour{255, 0, 0}));
  EXPECT_NEAR(colour(340, 230)[0], 187.5, 0.5);
  // A level edge has all of its spectrum on the upright axis.
  EXPECT_GT(colour(321, 103)[1], 150);
  EXPECT_LT(colour(360, 103)[1], 10);
}

TEST_F(FilterView, TheOceanMovesThroughTheFilter) {
  const Screenshot early = shoot("sample:ocean --gaussian 12 --stats stats.json");
  const auto roughness = [&](int left) {
    double sum = 0;
    for (int x = left + 1; x < left + 200; ++x) {
      sum += std::abs(early.at(x, 140, 2) - early.at(x - 1, 140, 2));
    }
    return sum;
  };
  EXPECT_LT(roughness(430), roughness(10) / 2);
  EXPECT_GT(early.mean(10, 34, 210, 50)[2], early.mean(10, 140, 210, 156)[2] + 40);  // The sky.
  EXPECT_GT(shoot("sample:ocean --gaussian 12 --time 2").share_unlike(early), 0.1);
  const nlohmann::json stats = nlohmann::json::parse(read_text(file("stats.json")));
  EXPECT_EQ(stats.at("errors").dump(), "[]");
  EXPECT_TRUE(stats.at("stages").contains("spectrum"));
}

TEST_F(FilterView, WithNoInputASampleShowsItsOperations) {
  const Screenshot shot = shoot("");
  EXPECT_EQ(shot.share_unlike(shoot("sample:night --bloom 0.3 --lens-blur 7")), 0);
  EXPECT_GT(shot.share_unlike(shoot("sample:night --gaussian 0")), 0.1);
}

TEST_F(FilterView, AKernelThatDoesNotSuitEndsAHeadlessRun) {
  save("in.npy", {2, 2}, {1, 2, 3, 4});
  save("rgb.npy", {1, 1, 3}, {1, 2, 3});
  const Outcome outcome = spindrift("filter in.npy --headless --convolve rgb.npy");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "3 channels"));
}

#ifdef SPINDRIFT_IMAGE_FILES

class FilterPictures : public FilterFiles {
 protected:
  template <class T>
  void save_png(const std::string& name, int width, int channels, const std::vector<T>& values) {
    const std::span bytes = std::as_bytes(std::span(values));
    const PixelFormat format{sizeof(T) == 1 ? Number::uint8 : Number::uint16, channels,
                             Encoding::srgb, channels == 4 ? Alpha::straight : Alpha::none};
    const int height = static_cast<int>(values.size()) / width / channels;
    io::write_image(file(name), {width, height, format, {bytes.begin(), bytes.end()}});
  }
  /// The integers in a file.
  [[nodiscard]] Floats stored(const std::filesystem::path& name) const {
    const io::Image image = io::read_image(folder() / name);
    const auto as = [&]<class T>(T) {
      const auto* first = reinterpret_cast<const T*>(image.bytes.data());
      return Floats(first, first + image.bytes.size() / sizeof(T));
    };
    return image.format.number == Number::uint8 ? as(std::uint8_t{}) : as(std::uint16_t{});
  }
};

TEST_F(FilterPictures, SixteenBitsSurvive) {
  save_png<std::uint16_t>("in.png", 2, 1, {256, 257});
  save("one.npy", {1}, {1});
  for (const std::string flags : {"", "--convolve one.npy", "--raw"}) {
    succeed("filter in.png out.png " + flags);
    EXPECT_EQ(stored("out.png"), (Floats{256, 257})) << flags;
  }
}

TEST_F(FilterPictures, TransparentBlackLeavesNoDarkFringe) {
  save_png<std::uint8_t>("in.png", 2, 4, {255, 0, 0, 255, 0, 0, 0, 0});
  expect_near(filtered("in.png", "--gaussian 8"), {1, 0, 0, 0.5, 1, 0, 0, 0.5}, 1e-5);
}

TEST_F(FilterPictures, ACheckerboardBlursToHalfTheLight) {
  std::vector<std::uint8_t> board(256);
  for (std::size_t i = 0; i < board.size(); ++i) {
    board[i] = (i + i / 16) % 2 * 255;
  }
  save_png("in.png", 16, 1, board);
  succeed("filter in.png light.png --gaussian 8");
  succeed("filter in.png raw.png --gaussian 8 --raw");
  expect_near(stored("light.png"), Floats(256, 187.5), 0.5);
  expect_near(stored("raw.png"), Floats(256, 127.5), 0.5);
}

TEST_F(FilterPictures, FftShowsStripesAsTwoPointsAroundTheCentre) {
  Floats stripes(9 * 16);
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 16; ++x) {
      stripes[16 * y + x] =
          static_cast<float>(1 + std::cos(2 * std::numbers::pi * (3 * x / 16.0 + y / 9.0)));
    }
  }
  save("in.npy", {9, 16}, stripes);
  Floats expected(stripes.size());
  expected[16 * 4 + 8] = 255;
  expected[16 * 5 + 11] = expected[16 * 3 + 5] = 255 * std::log(73.0F) / std::log(145.0F);
  for (const std::string flags : {"", "--real"}) {
    succeed("fft in.npy out.png " + flags);
    expect_near(stored("out.png"), expected, 0.5);
  }
  save("cube.npy", {4, 4, 9}, stripes);
  EXPECT_TRUE(contains(spindrift("fft cube.npy out.png").err, "--axes 2"));
}

TEST_F(FilterPictures, FftTakesColoursApartAndBringsThemBack) {
  const std::vector<std::uint8_t> pixels{255, 0, 188, 255, 0, 0, 255, 0, 0, 255, 255, 0};
  save_png("in.png", 2, 3, pixels);
  succeed("fft in.png spectrum.npy");
  ASSERT_EQ(shape_of("spectrum.npy"), (io::Shape{3, 2, 2}));
  Floats real;
  for (const auto bin : io::NpyReader(file("spectrum.npy")).read<std::complex<float>>()) {
    real.push_back(bin.real());
  }
  expect_near(real, {4, 0, 0, 0, 1, -1, -1, 1, 0.503F, 0.503F, 0.503F, 0.503F}, 1e-3);
  succeed("fft spectrum.npy back.jpg --inverse --axes 2");
  succeed("fft in.png half.npy --real --raw");
  succeed("fft half.npy back.png --real --inverse --axes 2 --raw");
  Floats expected(pixels.size());
  std::ranges::transform(pixels, expected.begin(), [](float value) { return 257 * value; });
  EXPECT_EQ(stored("back.png"), expected);
}

/// The public pictures in SPINDRIFT_TEST_DATA, which appear in the test's folder as `images`.
class FilterCollection : public FilterPictures {
 protected:
  void SetUp() override {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes its own environment.
    const char* data = std::getenv("SPINDRIFT_TEST_DATA");
    if (data == nullptr) {
      GTEST_SKIP() << "needs the pictures that SPINDRIFT_TEST_DATA names";
    }
    std::filesystem::create_directory_symlink(std::filesystem::absolute(data) / "images",
                                              file("images"));
  }

  [[nodiscard]] double mean_difference(const std::string& first, const std::string& second) const {
    const Floats a = stored(first);
    const Floats b = stored(second);
    EXPECT_EQ(a.size(), b.size());
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      sum += std::abs(a[i] - b.at(i));
    }
    return sum / static_cast<double>(a.size());
  }
};

TEST_F(FilterCollection, PortraitsComeOutUprightWithNoStaleTag) {
  for (int orientation = 1; orientation <= 8; ++orientation) {
    succeed(fmt::format("filter images/exif-orientation/Portrait_{}.jpg out.jpg", orientation));
    // Reading obeys the tag, so a stale one would turn the picture again.
    const io::Image image = io::read_image(file("out.jpg"));
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(1200, 1800));
    EXPECT_LT(mean_difference("out.jpg", "images/exif-orientation/Portrait_1.jpg"), 3);
  }
}

TEST_F(FilterCollection, CmykIsLikeItsRgbTwin) {
  succeed("filter images/jpeg-cmyk/pil_sample_cmyk.jpg out.png");
  EXPECT_EQ(io::read_image(file("out.png")).format.channels, 3);
  EXPECT_LT(mean_difference("out.png", "images/jpeg-cmyk/pil_sample_rgb.jpg"), 5);
}

TEST_F(FilterCollection, APaletteKeepsItsTransparency) {
  succeed("filter images/pngsuite/tbbn3p08.png out.png");
  const Floats expected =
      nlohmann::json::parse(read_text(file("images/pngsuite-expected/tbbn3p08.json")));
  EXPECT_EQ(stored("out.png"), expected);
}

TEST_F(FilterCollection, NanAndInfinityHarmOnlyWhatTheKernelReaches) {
  save("mean.npy", {3, 3}, Floats(9, 1.0F / 9));
  const Floats clean = filtered("images/openexr/BrightRings.exr", "--convolve mean.npy");
  const Outcome outcome =
      spindrift("filter images/openexr/BrightRingsNanInf.exr out.npy --convolve mean.npy");
  EXPECT_TRUE(contains(outcome.err, "NaN or infinity in 12 pixels"));
  const Floats result = load("out.npy");
  ASSERT_EQ(result.size(), clean.size());
  int changed = 0;
  for (std::size_t i = 0; i < result.size(); ++i) {
    ASSERT_TRUE(std::isfinite(result[i]));
    changed += std::abs(result[i] - clean[i]) > 0.01 ? 1 : 0;
  }
  EXPECT_GT(changed, 0);
  EXPECT_LE(changed, 12 * 9 * 3);
}

#endif

}  // namespace
}  // namespace spindrift::test
