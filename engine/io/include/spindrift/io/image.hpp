#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "spindrift/filter_settings.hpp"
#include "spindrift/pixel_format.hpp"

// PNG, JPEG, TIFF, OpenEXR and Radiance files, which need a build with SPINDRIFT_IMAGE_FILES, and
// .npy pictures. Pixels stay as the file has them wherever a PixelFormat can say what they are; a
// Filter converts. A wrong file is an Error of kind invalid_input that names it and the cause.

namespace spindrift::io {

/// Where the pixels of an OpenEXR file, its data window, lie in the frame that is shown.
struct OpenExrFrame {
  int x = 0;
  int y = 0;
  int display_x = 0;
  int display_y = 0;
  int display_width = 0;
  int display_height = 0;
  float pixel_aspect = 1;
  std::optional<std::array<float, 8>> chromaticities{};

  bool operator==(const OpenExrFrame&) const = default;
};

/// What a file says beside its pixels. It passes unchanged from a filter's input to its output.
struct ImageMetadata {
  using Tag = std::variant<int, float, std::string>;

  /// The file's own depth, where its pixels had to be widened to be described.
  std::optional<Number> depth{};
  /// Where the file's curve is a power and not sRGB's: light = number ^ gamma.
  std::optional<float> gamma{};
  std::vector<std::byte> icc_profile{};
  std::optional<OpenExrFrame> frame{};
  /// Author, date, camera, resolution and the like, by OpenImageIO's names.
  std::map<std::string, Tag> tags{};
  /// An array of shape (H, W, 1), which would otherwise be written as (H, W).
  bool channel_axis = false;
  /// An array of integers, some above 1, that were not scaled.
  bool unscaled_integers = false;
};

struct Image {
  int width = 0;
  int height = 0;
  PixelFormat format{};
  std::vector<std::byte> bytes{};  ///< Packed, top row first.
  ImageMetadata metadata{};
};

/// Whether the name ends as that of a picture file does. An array's does not.
[[nodiscard]] bool has_picture_extension(const std::filesystem::path& path);

/// Reads the first picture of a file, upright. The content tells the type, not the name.
/// With `raw`, the format is linear and has no alpha, and integers stand for 0 to 1. An array is
/// always float32 and plain in that way, but its integers are scaled only with `raw`.
[[nodiscard]] Image read_image(const std::filesystem::path& path, bool raw = false);

/// The format to which a filter should convert `source` for the file `path`, whose extension tells
/// the type. Throws now, before the work, if the type is unknown or would lose transparency.
[[nodiscard]] PixelFormat format_for_writing(const std::filesystem::path& path, const Image& source,
                                             bool raw = false);

/// Room for a filter's output: the size and metadata of `source` in that format. It also throws if
/// no file can be made at `path`.
[[nodiscard]] Image image_for_writing(const std::filesystem::path& path, const Image& source,
                                      bool raw = false);

/// Takes the formats that format_for_writing() gives, and for .npy any. The file appears whole or
/// not at all.
void write_image(const std::filesystem::path& path, const Image& image);

/// A kernel or a mask. An array is taken as it is, and one of a single axis is a row. A picture
/// gives its numbers with no curve, white being 1, times its alpha; one channel if it is grey.
[[nodiscard]] Table read_table(const std::filesystem::path& path);

}  // namespace spindrift::io
