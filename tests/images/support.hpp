#pragma once

#include <filesystem>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "spindrift/io/image.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {

using Numbers = std::vector<float>;

/// All numbers as they are stored: integers are not scaled.
Numbers numbers(const io::Image& image);
/// The stored number that stands for 1.
float white(const io::Image& image);
/// Infinite if the sizes differ.
float largest_difference(const Numbers& a, const Numbers& b);

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

io::Image image_of(int width, int height, const PixelFormat& format, const std::string& bytes);

class ImageFiles : public InFolder {
 protected:
  [[nodiscard]] std::filesystem::path save(const std::string& name, const std::string& bytes) const;
  /// Any integers, or finite floats from 0 to 4.
  io::Image random_image(int width, int height, const PixelFormat& format);

  /// The call must give one line that holds both texts, and print nothing.
  static void expect_refusal(const std::function<void()>& call, const std::string& name,
                             const std::string& cause);
  static void expect_unreadable(const std::filesystem::path& path, const std::string& cause);

  std::mt19937 random_{11};
};

}  // namespace spindrift::test
