#include "spindrift/io/image.hpp"

#include "engine/io/image/array.hpp"
#include "engine/io/image/codecs.hpp"
#include "engine/io/image/output_format.hpp"
#include "engine/io/image/refusals.hpp"
#include "engine/io/image/samples.hpp"
#include "spindrift/io/atomic_file.hpp"

namespace spindrift::io {

Image read_image(const std::filesystem::path& path, bool raw) {
  const FileType type = type_by_content(path);
  return type == FileType::npy ? read_array_image(path, raw)
                               : decode(path, type, raw ? Reading::raw : Reading::light);
}

Image image_for_writing(const std::filesystem::path& path, const Image& source, bool raw) {
  const PixelFormat format = format_for_writing(path, source, raw);
  require_writable(path);
  Image image = blank_image(source.width, source.height, format);
  image.metadata = source.metadata;
  return image;
}

void write_image(const std::filesystem::path& path, const Image& image) {
  const FileType type = type_by_extension(path);
  const PixelFormat& format = image.format;
  require_picture_size(path, image.width, image.height);
  if (format.channels < 1 || format.channels > 4 ||
      image.bytes.size() != pixel_count(image) * format.pixel_bytes()) {
    throw file_error(path, "was given pixels that do not match its size",
                     "Give packed pixels of 1 to 4 channels.");
  }
  require_format_fits(path, type, format);
  // Other kinds of alpha were checked at the source: a filter's zero boundary may since thin them.
  if (format.alpha == Alpha::straight) {
    require_alpha_fits(path, type, image);
  }
  if (type == FileType::npy) {
    write_array_image(path, image);
  } else {
    encode(path, type, image);
  }
}

}  // namespace spindrift::io
