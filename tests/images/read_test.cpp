#include <cmath>

#include "spindrift/error.hpp"
#include "tests/images/by_hand.hpp"

namespace spindrift::test {
namespace {

using namespace std::string_literals;
using enum TiffTag;

constexpr int png_grey = 0;
constexpr int png_rgb = 2;
constexpr int png_palette = 3;
constexpr int png_rgba = 6;

class ReadPictures : public ImageFiles {
 protected:
  [[nodiscard]] io::Image read(const std::string& bytes, bool raw = false) const {
    return io::read_image(save("picture", bytes), raw);
  }

  /// One pixel.
  template <class T>
  static std::string tiff_pixel(std::uint16_t kind, const std::vector<T>& values,
                                TiffTags tags = {}) {
    tags.insert({{width, {1}},
                 {height, {1}},
                 {bits, {8 * sizeof(T)}},
                 {photometric, {kind}},
                 {samples, {static_cast<std::uint16_t>(values.size())}}});
    return tiff_file(tags, bytes_of(values));
  }

  std::string written(const std::string& name, const PixelFormat& format) {
    io::write_image(file(name), random_image(37, 70, format));
    return read_text(file(name));
  }
};

TEST_F(ReadPictures, SixteenBitsSurvive) {
  const io::Image image = read(png_file(2, 1, 16, png_grey, "\0\1\0\1\1"s));
  EXPECT_EQ(image.format, (PixelFormat{Number::uint16, 1, Encoding::srgb}));
  EXPECT_EQ(numbers(image), (Numbers{256, 257}));
  io::write_image(file("out.png"), image);
  EXPECT_EQ(decode_png(read_text(file("out.png"))).numbers, (Numbers{256, 257}));
}

TEST_F(ReadPictures, APaletteKeepsColourUnderTransparency) {
  const std::string bytes =
      png_file(3, 1, 2, png_palette, "\0\x18"s,
               png_chunk("PLTE", "\xc8\1\2\3\xc9\4\5\6\7") + png_chunk("tRNS", "\0\3"s));
  EXPECT_EQ(read(bytes).format, (PixelFormat{Number::uint8, 4, Encoding::srgb, Alpha::straight}));
  EXPECT_EQ(numbers(read(bytes)), (Numbers{200, 1, 2, 0, 3, 201, 4, 3, 5, 6, 7, 255}));
  EXPECT_EQ(read(bytes, true).format, (PixelFormat{Number::uint8, 4}));
  EXPECT_EQ(numbers(read(bytes, true)), numbers(read(bytes)));
}

TEST_F(ReadPictures, APngTellsItsCurve) {
  const auto with_gamma = [](int gamma) {
    return png_file(1, 1, 8, png_rgba, "\0\x33\0\xff\x33"s, png_chunk("gAMA", big_endian(gamma)));
  };
  EXPECT_EQ(read(with_gamma(45455)).format,
            (PixelFormat{Number::uint8, 4, Encoding::srgb, Alpha::straight}));
  EXPECT_EQ(read(with_gamma(100000)).format,
            (PixelFormat{Number::uint8, 4, Encoding::linear, Alpha::straight}));
  const io::Image squared = read(with_gamma(50000));
  EXPECT_EQ(squared.format, (PixelFormat{Number::float32, 4, Encoding::linear, Alpha::straight}));
  EXPECT_LT(largest_difference(numbers(squared), {0.04F, 0, 1, 0.2F}), 1e-7);
  EXPECT_EQ(io::format_for_writing("a.tif", squared),
            (PixelFormat{Number::uint8, 4, Encoding::srgb, Alpha::straight}));
  EXPECT_EQ(numbers(read(with_gamma(50000), true)), (Numbers{51, 0, 255, 51}));
}

TEST_F(ReadPictures, APngKeepsItsGammaWhateverOpenImageIoCallsIt) {
  const auto with_chunks = [](const std::string& chunks) {
    return png_file(1, 1, 8, png_rgba, "\0\x33\0\xff\x33"s, chunks);
  };
  for (const auto& [stored, gamma] : {std::pair{100000, 1.0F}, {55556, 1.8F}, {41667, 2.4F}}) {
    const std::string chunk = png_chunk("gAMA", big_endian(stored));
    const io::Image image = read(with_chunks(chunk));
    EXPECT_EQ(image.metadata.gamma, gamma);
    io::write_image(file("copy.png"), image);
    const std::string copy = read_text(file("copy.png"));
    EXPECT_TRUE(contains(copy, chunk));
    EXPECT_FALSE(contains(copy, "sRGB"));
    EXPECT_EQ(read(with_chunks(chunk + png_chunk("sRGB", "\0"s))).format.encoding, Encoding::srgb);
  }
}

TEST_F(ReadPictures, EachOrientationIsTurnedUpright) {
  const std::vector<Numbers> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                     {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                     {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  std::string tile = "\1\2\3" + std::string(13, '\0') + "\4\5\6";
  tile.resize(256);
  for (std::uint16_t turn = 1; turn <= 8; ++turn) {
    TiffTags tags{
        {width, {3}}, {height, {2}}, {bits, {8}}, {photometric, {1}}, {orientation, {turn}}};
    const std::string strips = tiff_file(tags, "\1\2\3\4\5\6");
    tags.insert({{tile_width, {16}}, {tile_height, {16}}});
    const std::string png = png_file(3, 2, 8, png_grey, "\0\1\2\3\0\4\5\6"s,
                                     png_chunk("eXIf", tiff_file({{orientation, {turn}}}, "")));
    for (const std::string& bytes : {strips, tiff_file(tags, tile), png}) {
      const io::Image image = read(bytes, true);
      EXPECT_EQ(image.width, turn > 4 ? 2 : 3);
      EXPECT_EQ(numbers(image), upright[turn - 1]) << turn;
    }
  }
}

TEST_F(ReadPictures, LabIsTurnedUprightOnce) {
  const auto lab = [&](std::uint16_t turn, const std::string& lightnesses) {
    std::string pixels;
    for (const char lightness : lightnesses) {
      pixels += lightness + "\0\0"s;
    }
    const TiffTags tags{{width, {2}},   {height, {2}},      {bits, {8}},
                        {samples, {3}}, {photometric, {8}}, {orientation, {turn}}};
    return numbers(read(tiff_file(tags, pixels)));
  };
  const char* upright[] = {"0@P`", "@0`P", "`P@0", "P`0@", "0P@`", "P0`@", "`@P0", "@`0P"};
  EXPECT_NE(lab(1, upright[0]), lab(1, upright[1]));
  for (std::uint16_t turn = 2; turn <= 8; ++turn) {
    EXPECT_EQ(lab(turn, upright[0]), lab(1, upright[turn - 1])) << turn;
  }
}

TEST_F(ReadPictures, TiffAlphaIsWhatTheFileSays) {
  const auto with_extra = [](std::uint16_t kind) {
    return tiff_pixel<std::uint8_t>(2, {1, 2, 3, 4}, {{extra_samples, {kind}}});
  };
  EXPECT_EQ(read(with_extra(0)).format, (PixelFormat{Number::uint8, 3, Encoding::srgb}));
  EXPECT_EQ(numbers(read(with_extra(0), true)), (Numbers{1, 2, 3, 4}));
  EXPECT_EQ(read(with_extra(2)).format.alpha, Alpha::straight);
  EXPECT_EQ(numbers(read(with_extra(2))), (Numbers{1, 2, 3, 4}));

  const io::Image associated = read(with_extra(1));
  EXPECT_EQ(associated.format, (PixelFormat{Number::float32, 4, Encoding::srgb, Alpha::straight}));
  EXPECT_LT(largest_difference(numbers(associated), {0.25, 0.5, 0.75, 4.0F / 255}), 1e-7);
  EXPECT_EQ(io::format_for_writing("a.tif", associated).number, Number::uint8);
  EXPECT_EQ(numbers(read(with_extra(1), true)), (Numbers{1, 2, 3, 4}));

  EXPECT_EQ(numbers(read(tiff_pixel<std::uint8_t>(2, {1, 2, 3, 4, 5}, {{extra_samples, {0, 2}}}))),
            (Numbers{1, 2, 3, 5}));
  EXPECT_EQ(read(tiff_pixel<float>(1, {1, 2}, {{extra_samples, {1}}, {sample_format, {3}}})).format,
            (PixelFormat{Number::float32, 2, Encoding::linear, Alpha::premultiplied}));
}

TEST_F(ReadPictures, MinIsWhiteInvertsGreyAtEachDepthButNotAlpha) {
  EXPECT_EQ(numbers(read(tiff_pixel<std::uint8_t>(0, {10, 20}, {{extra_samples, {2}}}))),
            (Numbers{245, 20}));
  EXPECT_EQ(numbers(read(tiff_pixel<std::uint16_t>(0, {10, 20}, {{extra_samples, {2}}}))),
            (Numbers{65525, 20}));
  EXPECT_EQ(numbers(read(tiff_pixel<float>(0, {0.25}, {{sample_format, {3}}}))), Numbers{0.75});
}

TEST_F(ReadPictures, InksBecomeRgbAndBlackIsNeverAlpha) {
  for (const bool raw : {false, true}) {
    EXPECT_EQ(numbers(read(tiff_pixel<std::uint8_t>(5, {255, 0, 0, 51}), raw)),
              (Numbers{0, 204, 204}));
  }
  expect_unreadable(
      save("a.tif", tiff_pixel<std::uint8_t>(5, {1, 2, 3, 4, 5}, {{extra_samples, {2}}})), "inks");
}

TEST_F(ReadPictures, WideNumbersBecomeLinearFloats) {
  const TiffTags is_signed{{sample_format, {2}}};
  for (const auto& [bytes, expected] :
       {std::pair(tiff_pixel<std::uint32_t>(1, {1U << 30}), 0.25F),
        std::pair(tiff_pixel<std::int32_t>(1, {-(1 << 30)}, is_signed), -0.5F),
        std::pair(tiff_pixel<std::int8_t>(1, {-127}, is_signed), -1.0F)}) {
    EXPECT_EQ(read(bytes).format, (PixelFormat{Number::float32, 1}));
    EXPECT_EQ(numbers(read(bytes)), Numbers{expected});
  }
}

TEST_F(ReadPictures, DoublesAreReadOrRefusedButNeverLeftOut) {
  TiffTags tags{{width, {1}},       {height, {2}},        {bits, {64}},
                {photometric, {1}}, {sample_format, {3}}, {orientation, {6}}};
  const io::Image image = read(tiff_file(tags, bytes_of<double>({1e10, -0.5})));
  EXPECT_EQ(image.format, (PixelFormat{Number::float32, 1}));
  EXPECT_EQ(numbers(image), (Numbers{-0.5, 1e10}));
  tags.insert({{tile_width, {16}}, {tile_height, {16}}});
  expect_unreadable(save("a.tif", tiff_file(tags, bytes_of(std::vector<double>(256, 1)))), "tiles");
  // Whether one row can be read depends on the version of OpenImageIO.
  try {
    EXPECT_EQ(numbers(read(tiff_pixel<double>(1, {7}, {{sample_format, {3}}}))), Numbers{7});
  } catch (const Error& error) {
    EXPECT_TRUE(contains(error.cause(), "single row"));
  }
}

TEST_F(ReadPictures, ThePictureIsFoundAmongOpenExrChannels) {
  const auto pixel = [&](const std::vector<std::string>& names) {
    std::map<std::string, Numbers> channels;
    for (const std::string& name : names) {
      channels.emplace(name, Numbers{static_cast<float>(channels.size())});
    }
    const io::Image image = read(exr_file(channels));
    return std::pair(numbers(image), image.format.alpha);
  };
  EXPECT_EQ(pixel({"R", "G", "B", "Z"}), std::pair(Numbers{0, 1, 2}, Alpha::none));
  EXPECT_EQ(pixel({"R", "G", "B", "A", "Z", "N.X"}),
            std::pair(Numbers{0, 1, 2, 3}, Alpha::premultiplied));
  EXPECT_EQ(pixel({"Z", "Y", "A"}), std::pair(Numbers{1, 2}, Alpha::premultiplied));
  EXPECT_EQ(pixel({"A"}), std::pair(Numbers{0}, Alpha::none));
  EXPECT_EQ(pixel({"P.X", "P.Y", "P.Z"}), std::pair(Numbers{0, 1, 2}, Alpha::none));
  EXPECT_EQ(pixel({"V.AO.R", "V.AO.G", "V.AO.B", "V.Combined.R", "V.Combined.G", "V.Combined.B",
                   "V.Combined.A"}),
            std::pair(Numbers{3, 4, 5, 6}, Alpha::premultiplied));
  expect_unreadable(save("a.exr", exr_file({{"Y", {1}}, {"RY", {1}}, {"BY", {1}}})), "chroma");
}

TEST_F(ReadPictures, ARadianceFileMayStartAtTheBottom) {
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
  const std::string pixels = "\x80\x40\x20\x81\x80\x40\x20\x83";
  EXPECT_EQ(numbers(read(header + "-Y 2 +X 1\n" + pixels)), (Numbers{1, 0.5, 0.25, 4, 2, 1}));
  EXPECT_EQ(numbers(read(header + "+Y 2 +X 1\n" + pixels)), (Numbers{4, 2, 1, 1, 0.5, 0.25}));
}

TEST_F(ReadPictures, TheNameDoesNotMatter) {
  const io::Image image = random_image(3, 2, {Number::uint8, 3, Encoding::srgb});
  for (const char* name :
       {"Größe 海.PNG", "a?b=1.png", "{0}%s%n.tif", "-<UDIM>#.Tiff", "\xff.png"}) {
    io::write_image(file(name), image);
    EXPECT_EQ(io::read_image(file(name)).bytes, image.bytes) << name;
    EXPECT_EQ(io::read_image(save("wrong.jpg", read_text(file(name)))).bytes, image.bytes);
  }
}

TEST_F(ReadPictures, AnOversizedPictureIsRefusedFromItsHeader) {
  expect_unreadable(save("a.png", png_file(2'000'000'000, 9, 8, png_rgb, "")), "is 2000000000x9");
  expect_unreadable(save("a.tif", tiff_pixel<std::uint8_t>(1, {0}, {{height, {16385}}})),
                    "is 1x16385");
  expect_unreadable(save("a.exr", exr_file({{"Y", Numbers(16385)}})), "is 16385x1");
  expect_unreadable(save("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30000 +X 30000\n"),
                    "is 30000x30000");
  std::string jpeg = written("a.jpg", {Number::uint8, 3});
  jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, big_endian(60000, 2) + big_endian(50000, 2));
  expect_unreadable(save("a.jpg", jpeg), "is 50000x60000");
  EXPECT_EQ(read(png_file(16384, 1, 8, png_grey, std::string(16385, '\0'))).width, 16384);
}

TEST_F(ReadPictures, EachTypeCutShortIsRefused) {
  for (const std::string& whole :
       {written("a.png", {Number::uint16, 4}), written("a.jpg", {Number::uint8, 3}),
        written("a.tif", {Number::uint8, 3}), written("a.exr", {Number::float16, 3}),
        written("a.hdr", {Number::float32, 3}), written("a.npy", {Number::float32, 1}),
        tiff_pixel<std::uint8_t>(8, {1, 2, 3})}) {
    for (int trial = 0; trial < 150; ++trial) {
      // Headers and the very end are where decoders are least alike.
      const std::size_t span = trial < 50 ? 400 : whole.size();
      const std::size_t length =
          trial >= 140 ? whole.size() - (150 - trial) : random_() % std::min(span, whole.size());
      SCOPED_TRACE(testing::Message() << whole.substr(1, 3) << " at " << length << " bytes");
      expect_unreadable(save("cut", whole.substr(0, length)), "");
    }
  }
}

TEST_F(ReadPictures, ADamagedPngIsRefused) {
  const std::string whole = written("a.png", {Number::uint8, 3});
  for (int trial = 0; trial < 200; ++trial) {
    std::string damaged = whole;
    char& byte = damaged[random_() % (trial < 100 ? 100 : whole.size())];
    byte = static_cast<char>(byte ^ (1 << (random_() % 8)));
    expect_unreadable(save("a.png", damaged), "");
  }
  expect_unreadable(save("a.png", png_file(1, 1, 3, png_rgb, "")), "header is wrong");
  expect_unreadable(save("a.png", png_file(1, 1, 8, 9, "")), "header is wrong");
  expect_unreadable(save("a.png", png_file(1, 1, 8, png_palette, "\0\0"s)), "no palette");
  expect_unreadable(save("a.png", whole.substr(0, 33) + png_chunk("IEND", "")), "no pixels");
}

TEST_F(ReadPictures, AJpegMayHaveQuirksButNoHoles) {
  const std::string whole = written("a.jpg", {Number::uint8, 3});
  const Numbers expected = numbers(read(whole));
  const std::string stray = std::string(whole).insert(whole.find("\xff\xdb"), "\0\0"s);
  std::string no_spectral_end = whole;
  no_spectral_end[whole.find("\xff\xda") + 12] = 0;
  for (const std::string& bytes : {stray, no_spectral_end, whole + "a phone's video"}) {
    EXPECT_EQ(numbers(read(bytes)), expected);
    expect_unreadable(save("a.jpg", bytes.substr(0, bytes.size() / 2)), "cut short");
  }
  expect_unreadable(save("a.jpg", whole.substr(0, whole.size() / 2) + "\xff\xd9"), "premature end");
}

TEST_F(ReadPictures, ADrawnTableIsItsNumbersTimesItsAlpha) {
  const auto table = [&](int colour_type, const std::string& row) {
    const Table drawn = io::read_table(save("k.png", png_file(2, 1, 8, colour_type, '\0' + row)));
    EXPECT_EQ(std::pair(drawn.width, drawn.height), std::pair(2, 1));
    return std::pair(drawn.channels, drawn.values);
  };
  EXPECT_EQ(table(png_grey, "\x33\xff"), std::pair(1, Numbers{0.2F, 1}));
  EXPECT_EQ(table(png_rgb, "\x33\x33\x33\xff\xff\xff"), std::pair(1, Numbers{0.2F, 1}));
  EXPECT_EQ(table(png_rgba, "\xff\xff\xff\x33\xff\xff\xff\0"s), std::pair(1, Numbers{0.2F, 0}));
  EXPECT_EQ(table(png_rgba, "\xff\0\0\xff\0\x33\0\xff"s),
            std::pair(3, Numbers{1, 0, 0, 0, 0.2F, 0}));
  expect_refusal([&] { table(png_rgba, "\0\0\0\xff\0\0\0\0"s); }, "k.png", "black or transparent");
  EXPECT_EQ(io::read_table(save("k.exr", exr_file({{"Y", {-2, 30}}, {"A", {0.5, 0}}}))).values,
            (Numbers{-2, 30}));
}

}  // namespace
}  // namespace spindrift::test
