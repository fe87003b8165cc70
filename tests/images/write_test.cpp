#include <algorithm>
#include <cmath>

#include "spindrift/error.hpp"
#include "spindrift/io/npy.hpp"
#include "spindrift/io/picture.hpp"
#include "tests/images/by_hand.hpp"

namespace spindrift::test {
namespace {

using enum Number;
using enum Encoding;

class WritePictures : public ImageFiles {
 protected:
  [[nodiscard]] io::Image through(const std::string& name, const io::Image& image,
                                  bool raw = false) const {
    io::write_image(file(name), image);
    return io::read_image(file(name), raw);
  }

  void expect_round_trip(const std::string& name, const PixelFormat& format, bool raw) {
    SCOPED_TRACE(testing::Message() << name << ", " << format.pixel_bytes() << " bytes in "
                                    << format.channels << " channels, raw " << raw);
    const auto side = [&] { return 1 + static_cast<int>(random_() % 90); };
    const io::Image image = random_image(side(), side(), format);
    EXPECT_EQ(io::format_for_writing(name, image, raw), format);
    const io::Image back = through(name, image, raw);
    EXPECT_EQ(std::tuple(back.width, back.height, back.format),
              std::tuple(image.width, image.height, format));
    EXPECT_TRUE(back.bytes == image.bytes);
  }

  static io::Image with_profile(io::Image image, const std::string& profile) {
    image.metadata.icc_profile = image_of(0, 0, {}, profile).bytes;
    return image;
  }
};

TEST_F(WritePictures, LosslessTypesKeepEveryBit) {
  const std::tuple<const char*, Number, Encoding, Alpha> cases[] = {
      {"a.png", uint8, srgb, Alpha::straight},
      {"a.png", uint16, srgb, Alpha::straight},
      {"a.tif", uint8, srgb, Alpha::straight},
      {"a.tif", uint16, srgb, Alpha::straight},
      {"a.tif", float32, linear, Alpha::straight},
      {"a.tif", float32, linear, Alpha::premultiplied},
      {"a.exr", float16, linear, Alpha::premultiplied},
      {"a.exr", float32, linear, Alpha::premultiplied}};
  for (const auto& [name, number, encoding, alpha] : cases) {
    for (int channels = 1; channels <= 4; ++channels) {
      expect_round_trip(name, {number, channels, encoding, channels % 2 == 0 ? alpha : Alpha::none},
                        false);
      expect_round_trip(name, {number, channels}, true);
    }
  }
}

TEST_F(WritePictures, JpegKeepsEvenNoiseClose) {
  for (const int channels : {1, 3}) {
    const io::Image image = random_image(45, 33, {uint8, channels, srgb});
    const io::Image back = through("a.jpg", image);
    EXPECT_EQ(back.format, image.format);
    EXPECT_LT(largest_difference(numbers(back), numbers(image)), 26);
  }
}

TEST_F(WritePictures, RadianceHoldsEightBitsOfRgbAndNoSign) {
  const io::Image image = random_image(45, 33, {float32, 3});
  EXPECT_LT(largest_difference(numbers(through("a.hdr", image)), numbers(image)), 4.0 / 256);
  EXPECT_EQ(numbers(through("a.hdr", image_of(1, 1, {float32, 3}, bytes_of<float>({2, -1, 1})))),
            (Numbers{2, 0, 1}));
  EXPECT_EQ(numbers(through("a.hdr", image_of(2, 1, {float32, 1}, bytes_of<float>({1024, 0.5})))),
            (Numbers{1024, 1024, 1024, 0.5, 0.5, 0.5}));
}

TEST_F(WritePictures, TheFormatKeepsTheDepthWhereTheTypeAllows) {
  const PixelFormat photo{uint16, 4, srgb, Alpha::straight};
  const PixelFormat render{float16, 4, linear, Alpha::premultiplied};
  const std::tuple<PixelFormat, const char*, PixelFormat> cases[] = {
      {photo, "a.npy", {float32, 4, linear, Alpha::straight}},
      {photo, "a.exr", {float32, 4, linear, Alpha::premultiplied}},
      {{uint16, 3, srgb}, "a.jpg", {uint8, 3, srgb}},
      {{uint8, 1, srgb}, "a.hdr", {float32, 1}},
      {render, "a.png", photo},
      {render, "a.tif", {float32, 4, linear, Alpha::premultiplied}},
      {render, "a.npy", {float32, 4, linear, Alpha::straight}}};
  for (const auto& [source, name, expected] : cases) {
    EXPECT_EQ(io::format_for_writing(name, random_image(1, 1, source)), expected) << name;
  }
  EXPECT_EQ(io::format_for_writing("a.png", random_image(1, 1, {float32, 3}), true),
            (PixelFormat{uint16, 3}));
}

TEST_F(WritePictures, TransparencyIsNeverDroppedInSilence) {
  const PixelFormat format{uint8, 2, srgb, Alpha::straight};
  const io::Image opaque = image_of(2, 1, format, "\x40\xff\x40\xff");
  const io::Image glass = image_of(2, 1, format, "\x40\xff\x40\xfe");
  for (const char* name : {"a.jpg", "a.hdr"}) {
    EXPECT_EQ(io::format_for_writing(name, opaque).alpha, Alpha::premultiplied);
    expect_refusal([&] { static_cast<void>(io::format_for_writing(name, glass)); }, name,
                   "transparency");
  }
  EXPECT_EQ(numbers(through("a.jpg", opaque)), (Numbers{64, 64}));
  expect_refusal([&] { io::write_image(file("a.jpg"), glass); }, "a.jpg", "transparency");
}

TEST_F(WritePictures, AnArraysLastChannelBecomesAlphaWithNoCurve) {
  const PixelFormat format = io::format_for_writing("a.png", random_image(1, 1, {float32, 2}));
  ASSERT_EQ(format, (PixelFormat{float32, 2, srgb}));
  const float curved = (1.055F * std::pow(0.2F, 1 / 2.4F)) - 0.055F;
  EXPECT_EQ(numbers(through("a.png", image_of(1, 1, format, bytes_of<float>({0.6F, curved})))),
            (Numbers{39321, 13107}));
}

TEST_F(WritePictures, AnArrayOfBytesNeedsRawToBecomeAPicture) {
  const std::vector<std::uint8_t> values{0, 200};
  io::write_npy(file("a.npy"), {1, 2}, std::span(values));
  expect_refusal(
      [&] { static_cast<void>(io::format_for_writing("a.png", io::read_image(file("a.npy")))); },
      "a.png", "white");
  EXPECT_EQ(io::format_for_writing("a.png", io::read_image(file("a.npy"), true), true),
            (PixelFormat{uint8, 1}));
}

TEST_F(WritePictures, ProfileAndTagsSurvive) {
  // Past 64 KB, a JPEG holds the profile in pieces.
  io::Image image = with_profile(random_image(4, 4, {uint8, 3, srgb}), icc_profile(2.2F, 150'000));
  // PNG counts whole pixels a metre, which 254 and 127 an inch are.
  image.metadata.tags = {{"Artist", "Zoë {0} %s"},
                         {"Copyright", "CC0"},
                         {"XResolution", 254.0F},
                         {"YResolution", 127.0F},
                         {"ResolutionUnit", "in"}};
  for (const char* name : {"a.png", "a.jpg", "a.tif"}) {
    const io::Image back = through(name, image);
    EXPECT_EQ(back.format, image.format);
    EXPECT_TRUE(back.metadata.icc_profile == image.metadata.icc_profile) << name;
    for (const char* tag : {"Artist", "Copyright", "XResolution", "YResolution"}) {
      EXPECT_EQ(back.metadata.tags.at(tag), image.metadata.tags.at(tag)) << name << " " << tag;
    }
  }
}

TEST_F(WritePictures, AProfilesPowerCurveIsUndoneAndPutBack) {
  const io::Image stored = random_image(9, 5, {uint16, 3, srgb});
  const io::Image squared = through("a.tif", with_profile(stored, icc_profile(2)));
  Numbers light = numbers(stored);
  std::ranges::transform(light, light.begin(), [](float x) { return x * x / 65535 / 65535; });
  EXPECT_LT(largest_difference(numbers(squared), light), 1e-6);
  for (const char* name : {"b.tif", "b.png"}) {
    ASSERT_EQ(io::format_for_writing(name, squared), (PixelFormat{float32, 3}));
    const io::Image back = through(name, squared, true);
    EXPECT_TRUE(back.bytes == stored.bytes) << name;
    EXPECT_TRUE(back.metadata.icc_profile == squared.metadata.icc_profile) << name;
  }
}

TEST_F(WritePictures, AProfileIsDroppedWhereItsCurveIsNoLongerTrue) {
  const io::Image deep =
      through("a.tif", with_profile(random_image(2, 2, {uint16, 3, srgb}), icc_profile(1)));
  ASSERT_EQ(deep.format, (PixelFormat{uint16, 3, linear}));
  const io::Image jpeg = io::image_for_writing(file("a.jpg"), deep);
  EXPECT_EQ(jpeg.format, (PixelFormat{uint8, 3, srgb}));
  EXPECT_TRUE(through("a.jpg", jpeg).metadata.icc_profile.empty());
  const io::Image grey = with_profile(random_image(2, 2, {uint8, 1, srgb}), icc_profile(2.2F));
  io::write_image(file("a.png"), grey);
  EXPECT_FALSE(png_chunks(read_text(file("a.png"))).contains("iCCP"));
}

TEST_F(WritePictures, OpenExrKeepsItsPlaceAndPrimaries) {
  io::Image image = random_image(5, 40, {float32, 3});
  image.metadata.frame = {-3, -7, 1, 2, 30, 40, 2, {{0.7F, 0.3F, 0.2F, 0.8F, 0.1F, 0, 0.3F, 0.3F}}};
  const io::Image back = through("a.exr", image);
  EXPECT_EQ(back.metadata.frame, image.metadata.frame);
  EXPECT_TRUE(back.bytes == image.bytes);
}

TEST_F(WritePictures, ARefusalLeavesTheOldFileAndNothingElse) {
  const auto path = save("a.exr", "old");
  expect_refusal([&] { io::write_image(path, random_image(1, 1, {uint8, 3, srgb})); }, "a.exr",
                 "linear light");
  expect_refusal([&] { io::require_picture_writable(path); }, "a.exr", "linear light");
  expect_refusal(
      [&] { io::write_image(path, random_image(1, 1, {float32, 4, linear, Alpha::straight})); },
      "a.exr", "kind of alpha");
  EXPECT_EQ(read_text(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 1);
}

TEST_F(WritePictures, AFullDiskIsAnError) {
  for (const char* name : {"a.png", "a.jpg", "a.tif", "a.exr", "a.hdr"}) {
    std::filesystem::create_symlink("/dev/full", file(name));
    try {
      io::write_image(file(name), random_image(99, 99, {float32, 3}));
      ADD_FAILURE() << name << " was written";
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::failed);
      EXPECT_TRUE(contains(error.cause(), "No space left"));
    }
  }
}

}  // namespace
}  // namespace spindrift::test
