#include "spindrift/io/picture.hpp"

#include <span>

#include "engine/io/image/output_format.hpp"
#include "spindrift/io/atomic_file.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::io {
namespace {

constexpr PixelFormat picture_format{Number::uint8, 4, Encoding::srgb, Alpha::straight};

}  // namespace

void write_picture(const std::filesystem::path& path, const Picture& picture) {
  const std::span bytes = std::as_bytes(std::span(picture.rgba));
  write_image(path, {static_cast<int>(picture.width), static_cast<int>(picture.height),
                     picture_format, std::vector(bytes.begin(), bytes.end())});
}

void require_picture_writable(const std::filesystem::path& path) {
  require_format_fits(path, type_by_extension(path), picture_format);
  require_writable(path);
}

}  // namespace spindrift::io
