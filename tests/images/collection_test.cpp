#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/images/by_hand.hpp"

// The public test pictures in the folder that SPINDRIFT_TEST_DATA names.

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;

struct Recorded {
  const char* name;
  int width;
  int height;
  int channels;
  double weighted_mean;
};

// The means are of what Pillow, tifffile, imagecodecs and OpenEXR's own module decode.
constexpr Recorded recorded[] = {{"exif-orientation/Portrait_1.jpg", 1200, 1800, 3, 0.605366426},
                                 {"hdr/bright.hdr", 32, 32, 3, 5.15737265},
                                 {"hdr/test.hdr", 64, 64, 3, 0.987872285},
                                 {"jpeg-cmyk/pil_sample_cmyk.jpg", 100, 100, 3, 0.056683418},
                                 {"jpeg-cmyk/pil_sample_rgb.jpg", 100, 100, 3, 0.0474617269},
                                 {"jpeg/bpp24-ycbcr.420.jpeg", 16, 16, 3, 0.471682376},
                                 {"jpeg/bpp24-ycbcr.progressive.jpeg", 16, 16, 3, 0.467827475},
                                 {"jpeg/bpp8-grayscale.comment.iccp.jpeg", 32, 32, 1, 0.528556604},
                                 {"openexr/AllHalfValues.exr", 256, 256, 3, -15.4360973},
                                 {"openexr/BrightRings.exr", 800, 800, 3, 27.6238837},
                                 {"openexr/BrightRingsNanInf.exr", 800, 800, 3, 27.6238752},
                                 {"openexr/GrayRampsHorizontal.exr", 800, 800, 1, 0.641936106},
                                 {"openexr/WideFloatRange.exr", 500, 500, 1, 5.38150341e+34},
                                 {"openexr/t01.exr", 400, 300, 3, 0.25223838},
                                 {"openexr/t07.exr", 400, 300, 3, 0.25223838},
                                 {"openexr/t09.exr", 400, 300, 3, 0.25223838},
                                 {"tiff/flower-rgb-contig-16.tif", 73, 43, 3, 0.346215847},
                                 {"tiff/flower-rgb-planar-16.tif", 73, 43, 3, 0.346215847},
                                 {"tiff/minisblack-1c-16b.tiff", 157, 151, 1, 0.471969712},
                                 {"tiff/minisblack-2c-8b-alpha.tiff", 64, 64, 2, 0.356949919},
                                 {"tiff/miniswhite-1c-1b.tiff", 157, 151, 1, 0.500825869},
                                 {"tiff/palette-1c-4b.tiff", 157, 151, 3, 0.432952541}};

/// The weights depend on the place, so that a flip or a swap of channels shows.
double weighted_mean(const io::Image& image) {
  double sum = 0;
  double weights = 0;
  int place = 0;
  for (const double number : numbers(image)) {
    const int weight = 1 + (place++ % 251);
    sum += std::isfinite(number) ? weight * number : 0;
    weights += weight;
  }
  return sum / weights / white(image);
}

double mean_difference(const Numbers& a, const Numbers& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += std::abs(a[i] - b.at(i));
  }
  return sum / static_cast<double>(a.size());
}

/// Number i of the ramp in a "seq-" TIFF, whose name tells its type, and how close it must be.
std::pair<double, double> ramp(const std::string& name, int i, int count) {
  if (contains(name, "cmyk")) {
    const int first_ink = i / 3 * 4 % 256;
    return {(255 - first_ink - (i % 3)) * (255 - first_ink - 3) / 255.0, 0.51};
  }
  if (contains(name, "-12b")) {
    return {i * 65535.0 / 4095, 1};
  }
  if (contains(name, "-i16")) {
    return {(i - 128) / 32767.0, 1e-9};
  }
  if (contains(name, "-32f") || contains(name, "-64f")) {
    return {i / (count - 1.0), 1e-7};
  }
  return {contains(name, "-8b") ? i % 256 : i, 0};
}

class Collection : public ImageFiles {
 protected:
  void SetUp() override {
    const char* data = std::getenv("SPINDRIFT_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
    if (data == nullptr) {
      GTEST_SKIP() << "SPINDRIFT_TEST_DATA is unset";
    }
    root_ = fs::path(data) / "images";
  }

  /// The pictures whose names, from the folder on, start like this.
  [[nodiscard]] std::set<std::string> names(const std::string& start) const {
    std::set<std::string> found;
    for (const fs::path& path : fs::recursive_directory_iterator(root_)) {
      const std::string name = path.lexically_relative(root_);
      const bool note = std::set<fs::path>{"", ".md", ".txt", ".json"}.contains(path.extension());
      if (name.starts_with(start) && !note) {
        found.insert(name);
      }
    }
    return found;
  }

  [[nodiscard]] io::Image read(const std::string& name, bool raw = false) const {
    return io::read_image(root_ / name, raw);
  }

  fs::path root_;
};

TEST_F(Collection, EveryPictureHasExpectedValuesAndOpensInSilence) {
  const std::set<std::string> all = names("");
  EXPECT_EQ(all.size(), 204);
  testing::internal::CaptureStderr();
  for (const std::string& name : all) {
    EXPECT_TRUE(name.starts_with("pngsuite/") || name.starts_with("tiff/seq-") ||
                name.starts_with("exif-orientation/") ||
                std::ranges::count(recorded, name, &Recorded::name) == 1)
        << name;
    EXPECT_NO_THROW(static_cast<void>(read(name))) << name;
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Collection, PngsEqualAPlainDecoders) {
  EXPECT_EQ(names("pngsuite/").size(), 161);
  for (const std::string& name : names("pngsuite/")) {
    const PngPixels expected = decode_png(read_text(root_ / name));
    const io::Image image = read(name, true);
    EXPECT_EQ(std::pair(image.width, image.height), std::pair(expected.width, expected.height));
    EXPECT_EQ(largest_difference(numbers(image), expected.numbers), 0) << name;
  }
}

TEST_F(Collection, PngsEqualTheirPublishedValues) {
  for (const char* name :
       {"basi6a16", "basn0g16", "basn3p04", "s01n3p01", "s09i3p02", "tbbn3p08"}) {
    const io::Image image = read(fmt::format("pngsuite/{}.png", name));
    const Numbers stored = numbers(image);
    Numbers rgba;
    for (std::size_t at = 0; at < stored.size(); at += image.format.channels) {
      for (int colour = 0; colour < 3; ++colour) {
        rgba.push_back(stored[at + (colour % image.format.colours())]);
      }
      rgba.push_back(image.format.alpha == Alpha::straight ? stored[at + image.format.colours()]
                                                           : white(image));
    }
    const Numbers expected =
        nlohmann::json::parse(read_text(root_ / fmt::format("pngsuite-expected/{}.json", name)));
    EXPECT_EQ(largest_difference(rgba, expected), 0) << name;
  }
}

TEST_F(Collection, PngsAreCopiedWithoutChange) {
  for (const std::string& name : names("pngsuite/")) {
    const io::Image image = read(name);
    ASSERT_EQ(io::format_for_writing("copy.png", image), image.format) << name;
    io::write_image(file("copy.png"), image);
    EXPECT_EQ(largest_difference(decode_png(read_text(file("copy.png"))).numbers,
                                 decode_png(read_text(root_ / name)).numbers),
              0)
        << name;
    EXPECT_EQ(io::read_image(file("copy.png")).metadata.gamma, image.metadata.gamma) << name;
  }
}

TEST_F(Collection, PicturesEqualOtherDecoders) {
  for (const Recorded& expected : recorded) {
    const io::Image image = read(expected.name, true);
    EXPECT_EQ(std::tuple(image.width, image.height, image.format.channels),
              std::tuple(expected.width, expected.height, expected.channels))
        << expected.name;
    // JPEG leaves rounding to the decoder, and so does the product of two inks.
    const double tolerance =
        contains(expected.name, ".jp") ? 0.5 / 255 : 1e-7 * std::abs(expected.weighted_mean);
    EXPECT_NEAR(weighted_mean(image), expected.weighted_mean, tolerance) << expected.name;
  }
}

TEST_F(Collection, TiffRampsFollowTheirFormulas) {
  EXPECT_EQ(names("tiff/seq-").size(), 14);
  for (const std::string& name : names("tiff/seq-")) {
    const Numbers stored = numbers(read(name, true));
    const int count = 256 * (contains(name, "cmyk") ? 3 : name[9] - '0');
    ASSERT_EQ(stored.size(), count) << name;
    for (int i = 0; i < count; ++i) {
      const auto [expected, tolerance] = ramp(name, i, count);
      ASSERT_NEAR(stored[i], expected, tolerance) << name << " at " << i;
    }
  }
}

TEST_F(Collection, PortraitsAreUprightAndStaySo) {
  const Numbers first = numbers(read("exif-orientation/Portrait_1.jpg"));
  for (int orientation = 2; orientation <= 8; ++orientation) {
    io::write_image(file("out.jpg"),
                    read(fmt::format("exif-orientation/Portrait_{}.jpg", orientation)));
    const io::Image image = io::read_image(file("out.jpg"));
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(1200, 1800));
    // Each shows its own digit. Mirrored, they would differ by over 40.
    EXPECT_LT(mean_difference(numbers(image), first), 3) << orientation;
  }
}

TEST_F(Collection, CmykIsLikeItsRgbTwin) {
  const io::Image cmyk = read("jpeg-cmyk/pil_sample_cmyk.jpg");
  EXPECT_EQ(cmyk.format, (PixelFormat{Number::uint8, 3, Encoding::srgb, Alpha::none}));
  EXPECT_LT(mean_difference(numbers(cmyk), numbers(read("jpeg-cmyk/pil_sample_rgb.jpg"))), 5);
}

TEST_F(Collection, EveryHalfKeepsItsBits) {
  const io::Image image = read("openexr/AllHalfValues.exr");
  std::vector<std::uint16_t> expected;
  expected.reserve(3 << 16);
  for (int i = 0; i < 3 << 16; ++i) {
    expected.push_back(i / 3);
  }
  EXPECT_EQ(image.format, (PixelFormat{Number::float16, 3}));
  EXPECT_TRUE(bytes_of(image.bytes) == bytes_of(expected));
}

TEST_F(Collection, OpenExrKeepsItsWindows) {
  for (const auto& [name, frame] : {std::pair("t07", io::OpenExrFrame{0, 0, -40, -40, 481, 371}),
                                    std::pair("t09", io::OpenExrFrame{0, 0, 400, 0, 200, 300})}) {
    io::write_image(file("out.exr"), read(fmt::format("openexr/{}.exr", name)));
    const io::Image image = io::read_image(file("out.exr"));
    EXPECT_EQ(image.metadata.frame, frame);
    EXPECT_TRUE(image.bytes == read("openexr/t01.exr").bytes);
  }
}

TEST_F(Collection, RealProfilesSurviveEachType) {
  const io::Image grey = read("jpeg/bpp8-grayscale.comment.iccp.jpeg");
  const io::Image srgb = read("jpeg-cmyk/pil_sample_rgb.jpg");
  EXPECT_EQ(grey.metadata.icc_profile.size(), 544);
  EXPECT_EQ(srgb.metadata.icc_profile.size(), 3144);
  for (const char* name : {"out.png", "out.jpg", "out.tif"}) {
    io::write_image(file(name), grey);
    EXPECT_TRUE(io::read_image(file(name)).metadata.icc_profile == grey.metadata.icc_profile);
    io::write_image(file(name), srgb);
  }
  EXPECT_TRUE(io::read_image(file("out.jpg")).metadata.icc_profile == srgb.metadata.icc_profile);
  EXPECT_TRUE(png_chunks(read_text(file("out.png"))).contains("sRGB"));
}

TEST_F(Collection, APictureCutShortIsRefusedOrWhole) {
  for (const std::string& name : names("")) {
    const std::string bytes = read_text(root_ / name);
    const io::Image whole = read(name);
    for (int trial = 0; trial < 4; ++trial) {
      const std::size_t length = random_() % bytes.size();
      SCOPED_TRACE(fmt::format("{} at {} bytes", name, length));
      // Only the later pages of a TIFF can be missing without harm.
      if (contains(name, "multipage") && length >= 420) {
        EXPECT_TRUE(io::read_image(save("cut", bytes.substr(0, length))).bytes == whole.bytes);
      } else {
        expect_unreadable(save("cut", bytes.substr(0, length)), "");
      }
    }
  }
}

}  // namespace
}  // namespace spindrift::test
