#include <cmath>

#include "spindrift/io/npy.hpp"
#include "tests/images/support.hpp"

namespace spindrift::test {
namespace {

class ArrayPictures : public ImageFiles {
 protected:
  template <class T>
  [[nodiscard]] std::filesystem::path array(const io::Shape& shape,
                                            const std::vector<T>& values) const {
    io::write_npy(file("in.npy"), shape, std::span(values));
    return file("in.npy");
  }
};

TEST_F(ArrayPictures, ArePlainNumbersAndKeepTheirShape) {
  for (const io::Shape& shape :
       {io::Shape{3, 4}, {1, 12}, {4, 3, 1}, {2, 3, 2}, {4, 1, 3}, {1, 3, 4}}) {
    const io::Image image =
        io::read_image(array<double>(shape, {-1, 0, 0.5, 2, 3, 4, 5, 6, 7, 8, 9, 1e9}));
    const Numbers expected{-1, 0, 0.5, 2, 3, 4, 5, 6, 7, 8, 9, 1e9};
    EXPECT_EQ(image.height, shape[0]);
    EXPECT_EQ(image.width, shape[1]);
    EXPECT_EQ(image.format, (PixelFormat{Number::float32, 12 / image.width / image.height}));
    EXPECT_EQ(numbers(image), expected);

    io::Image output = io::image_for_writing(file("out.npy"), image);
    ASSERT_EQ(output.format, image.format);
    ASSERT_EQ(output.bytes.size(), image.bytes.size());
    output.bytes = image.bytes;
    io::write_image(file("out.npy"), output);
    io::NpyReader written(file("out.npy"));
    EXPECT_EQ(written.header().shape, shape);
    EXPECT_EQ(written.header().type, io::number_type<float>);
    EXPECT_EQ(written.read<float>(), expected);
  }
}

TEST_F(ArrayPictures, IntegersAreScaledOnlyWhenRaw) {
  const auto bytes = array<std::uint8_t>({1, 3}, {0, 51, 255});
  EXPECT_EQ(numbers(io::read_image(bytes)), (Numbers{0, 51, 255}));
  EXPECT_EQ(numbers(io::read_image(bytes, true)), (Numbers{0, 0.2F, 1}));
  EXPECT_EQ(io::format_for_writing("a.npy", io::read_image(bytes, true), true).number,
            Number::float32);
  EXPECT_EQ(numbers(io::read_image(array<std::int16_t>({1, 2}, {-32767, 32767}), true)),
            (Numbers{-1, 1}));
}

TEST_F(ArrayPictures, WrongShapesAreRefused) {
  const Numbers five(5);
  expect_unreadable(array({5}, five), "has the shape (5)");
  expect_unreadable(array({1, 1, 5}, five), "has the shape (1, 1, 5)");
  expect_unreadable(array({1, 1, 5, 1}, five), "has the shape (1, 1, 5, 1)");
  expect_unreadable(array({0, 5}, Numbers{}), "is 5x0 pixels");
  expect_unreadable(array({1, 16385}, Numbers(16385)), "is 16385x1 pixels");
  EXPECT_EQ(io::read_image(array({16384, 1}, Numbers(16384))).height, 16384);
  expect_unreadable(array<std::complex<float>>({1, 1}, {1}), "complex");
}

TEST_F(ArrayPictures, WhatIsNoPictureIsRefused) {
  expect_unreadable(file("gone.png"), "No such file");
  expect_unreadable(folder(), "cannot be read");
  expect_unreadable(save("empty.png", ""), "is empty");
  expect_unreadable(save("{}%s.png", "<html>Not found</html>"), "is not a PNG, JPEG");
}

TEST_F(ArrayPictures, WrongOutputsAreRefusedBeforeAnyWork) {
  const io::Image image = random_image(2, 2, {});
  for (const char* name : {"a.what", "png", "a.png.bak"}) {
    expect_refusal([&] { static_cast<void>(io::format_for_writing(name, image)); }, name,
                   "known picture format");
  }
  expect_refusal([&] { static_cast<void>(io::image_for_writing(file("no/a.npy"), image)); },
                 "no/a.npy", "cannot be created");
  expect_refusal([&] { io::write_image(file("a.npy"), {3, 2, image.format, image.bytes}); },
                 "a.npy", "do not match");
}

TEST_F(ArrayPictures, TablesAreTakenAsTheyAre) {
  const Table row = io::read_table(array<std::int64_t>({4}, {1, 2, -3, 4}));
  EXPECT_EQ(std::tuple(row.width, row.height, row.channels), std::tuple(4, 1, 1));
  EXPECT_EQ(row.values, (Numbers{1, 2, -3, 4}));
  const Table column = io::read_table(array<std::uint8_t>({2, 1, 3}, {1, 1, 1, 200, 200, 200}));
  EXPECT_EQ(std::tuple(column.width, column.height, column.channels), std::tuple(1, 2, 3));
  EXPECT_EQ(column.values, (Numbers{1, 1, 1, 200, 200, 200}));
  expect_refusal([&] { static_cast<void>(io::read_table(array<float>({2}, {1, NAN}))); }, "in.npy",
                 "NaN");
}

#ifndef SPINDRIFT_IMAGE_FILES
TEST_F(ArrayPictures, PictureFilesNeedAnotherBuild) {
  expect_unreadable(save("a.png", "\x89PNG\r\n\x1a\n"), "this build");
  expect_refusal([&] { static_cast<void>(io::format_for_writing("a.exr", {})); }, "a.exr",
                 "this build");
}
#endif

}  // namespace
}  // namespace spindrift::test
