#include "tests/images/support.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <span>

#include "engine/io/npy_numbers.hpp"
#include "spindrift/error.hpp"

namespace spindrift::test {
namespace {

template <class Stored>
Numbers numbers_of(const std::vector<std::byte>& bytes) {
  const auto* first = reinterpret_cast<const Stored*>(bytes.data());
  return Numbers(first, first + (bytes.size() / sizeof(Stored)));
}

}  // namespace

Numbers numbers(const io::Image& image) {
  switch (image.format.number) {
    case Number::uint8:
      return numbers_of<std::uint8_t>(image.bytes);
    case Number::uint16:
      return numbers_of<std::uint16_t>(image.bytes);
    case Number::float16:
      return numbers_of<io::Half>(image.bytes);
    default:
      return numbers_of<float>(image.bytes);
  }
}

float white(const io::Image& image) {
  constexpr float whites[] = {255, 65535, 1, 1};
  return whites[static_cast<int>(image.format.number)];
}

float largest_difference(const Numbers& a, const Numbers& b) {
  float largest = a.size() == b.size() ? 0 : INFINITY;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    largest = std::isnan(a[i] - b[i]) ? INFINITY : std::max(largest, std::abs(a[i] - b[i]));
  }
  return largest;
}

io::Image image_of(int width, int height, const PixelFormat& format, const std::string& bytes) {
  const std::span view = std::as_bytes(std::span(bytes));
  return {width, height, format, {view.begin(), view.end()}};
}

std::filesystem::path ImageFiles::save(const std::string& name, const std::string& bytes) const {
  std::ofstream(file(name), std::ios::binary) << bytes;
  return file(name);
}

io::Image ImageFiles::random_image(int width, int height, const PixelFormat& format) {
  constexpr std::uint16_t half_of_four = 0x4400;
  std::string bytes;
  for (int i = 0; i < width * height * format.channels; ++i) {
    if (format.number == Number::float32) {
      bytes += bytes_of<float>({std::uniform_real_distribution<float>(0, 4)(random_)});
    } else if (format.number == Number::uint8) {
      bytes += static_cast<char>(random_());
    } else {
      const unsigned end = format.number == Number::float16 ? half_of_four : 0x10000;
      bytes += bytes_of<std::uint16_t>({static_cast<std::uint16_t>(random_() % end)});
    }
  }
  return image_of(width, height, format, bytes);
}

void ImageFiles::expect_refusal(const std::function<void()>& call, const std::string& name,
                                const std::string& cause) {
  testing::internal::CaptureStderr();
  try {
    call();
    ADD_FAILURE() << name << " was accepted; expected: " << cause;
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::invalid_input) << error.what();
    EXPECT_TRUE(contains(error.cause(), name));
    EXPECT_TRUE(contains(error.cause(), cause));
    EXPECT_FALSE(contains(error.what(), "\n"));
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "") << name;
}

void ImageFiles::expect_unreadable(const std::filesystem::path& path, const std::string& cause) {
  expect_refusal([&] { static_cast<void>(io::read_image(path)); }, path.string(), cause);
}

}  // namespace spindrift::test
