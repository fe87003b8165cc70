#include "engine/io/image/output_format.hpp"

#include "engine/io/file_error.hpp"
#include "engine/io/image/samples.hpp"

namespace spindrift::io {
namespace {

Number depth_of(const Image& source) {
  return source.metadata.depth.value_or(source.format.number);
}

Number number_for(FileType type, const Image& source) {
  const Number depth = depth_of(source);
  switch (type) {
    case FileType::jpeg:
      return Number::uint8;
    case FileType::png:
      return is_integer(depth) ? depth : Number::uint16;
    case FileType::tiff:  // Few programs open a TIFF of halves.
      return is_integer(depth) ? depth : Number::float32;
    case FileType::openexr:
      return depth == Number::float16 ? depth : Number::float32;
    default:
      return Number::float32;
  }
}

Alpha alpha_for(FileType type, Number number, Alpha source) {
  if (source == Alpha::none) {
    return Alpha::none;
  }
  // Where alpha is dropped, the colours come out as those of a picture that never had it.
  if (type == FileType::openexr || !holds_alpha(type)) {
    return Alpha::premultiplied;
  }
  const bool either = type == FileType::tiff && !is_integer(number);
  return either && source == Alpha::premultiplied ? source : Alpha::straight;
}

/// A source's own curve is kept where the file can name it, so that a copy changes no number.
bool keeps_gamma(FileType type, const Image& source) {
  const ImageMetadata& metadata = source.metadata;
  const bool named = type == FileType::png || !metadata.icc_profile.empty();
  const bool would_band =
      type == FileType::jpeg && metadata.gamma == 1 && depth_of(source) != Number::uint8;
  return metadata.gamma && named && !would_band;
}

bool is_opaque(const Image& image) {
  for (std::size_t pixel = 0; pixel < pixel_count(image); ++pixel) {
    if (sample(image, pixel, image.format.channels - 1) != 1) {
      return false;
    }
  }
  return true;
}

}  // namespace

PixelFormat format_for_writing(const std::filesystem::path& path, const Image& source, bool raw) {
  const FileType type = type_by_extension(path);
  require_alpha_fits(path, type, source);
  const Number number = number_for(type, source);
  PixelFormat format{number, source.format.channels, Encoding::linear,
                     alpha_for(type, number, source.format.alpha)};
  if (raw || !is_integer(number)) {
    return format;
  }
  if (source.metadata.unscaled_integers) {
    throw file_error(path, "would turn the array's integers above 1 into white",
                     "Add --raw to scale them to 0..1, or write .npy, .tif or .exr.");
  }
  // Where the writer has a step left to take, it gets floats, so that they are rounded once.
  if (keeps_gamma(type, source)) {
    format.number = source.metadata.gamma == 1 ? number : Number::float32;
  } else {
    format.encoding = Encoding::srgb;
    if (format.alpha == Alpha::none && ends_in_alpha(format) && holds_alpha(type)) {
      format.number = Number::float32;
    }
  }
  return format;
}

void require_format_fits(const std::filesystem::path& path, FileType type,
                         const PixelFormat& format) {
  if (type == FileType::npy) {
    return;
  }
  if (!holds_integers(type) && format.encoding == Encoding::srgb) {
    throw file_error(path, "is a file for linear light, and these pixels are sRGB",
                     "Use .png, .jpg, .tif or .npy.");
  }
  const Alpha other = type == FileType::png ? Alpha::premultiplied : Alpha::straight;
  if ((type == FileType::png || type == FileType::openexr) && format.alpha == other) {
    throw file_error(path, fmt::format("was given a kind of alpha that {} lacks", name_of(type)),
                     "Convert the pixels to the result of format_for_writing().");
  }
}

void require_alpha_fits(const std::filesystem::path& path, FileType type, const Image& image) {
  if (!holds_alpha(type) && ends_in_alpha(image.format) && image.format.alpha != Alpha::ignored &&
      !is_opaque(image)) {
    throw file_error(
        path, fmt::format("would lose the picture's transparency, as {} has none", name_of(type)),
        "Use .png, .tif or .exr.");
  }
}

}  // namespace spindrift::io
