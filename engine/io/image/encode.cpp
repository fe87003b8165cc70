#include <OpenImageIO/filesystem.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "engine/io/file_error.hpp"
#include "engine/io/image/codecs.hpp"
#include "engine/io/image/exr_window.hpp"
#include "engine/io/image/metadata.hpp"
#include "engine/io/image/pixel_algebra.hpp"
#include "engine/io/image/png_curve.hpp"
#include "engine/io/image/samples.hpp"
#include "spindrift/io/atomic_file.hpp"
#include "spindrift/io/texture.hpp"

namespace spindrift::io {
namespace {

Number file_number(FileType type, const Image& image) {
  const Number given = image.format.number;
  if (type == FileType::jpeg) {
    return Number::uint8;
  }
  if (is_integer(given)) {
    return holds_integers(type) ? given : Number::float32;
  }
  if (holds_integers(type) && image.metadata.depth) {
    return *image.metadata.depth;
  }
  if (!holds_floats(type) || image.format.encoding == Encoding::srgb) {
    return Number::uint16;
  }
  return type == FileType::openexr ? given : Number::float32;
}

/// A copy with the steps that no PixelFormat could ask of a filter, where there are any.
std::optional<Image> finished(FileType type, const Image& image) {
  const PixelFormat& format = image.format;
  const bool floats = format.number == Number::float32;
  if (type == FileType::radiance) {
    Image rgb = blank_image(image.width, image.height, {format.number, 3});
    gather_channels(image.bytes.data(), format.channels,
                    format.channels < 3 ? std::array{0, 0, 0} : std::array{0, 1, 2}, rgb);
    raise_colours(rgb, 3, 1);  // It has no sign, and a negative number would wrap around.
    return rgb;
  }
  if (floats && format.encoding == Encoding::linear && image.metadata.gamma &&
      is_integer(file_number(type, image))) {
    Image curved = image;
    raise_colours(curved, format.colours(), 1 / *image.metadata.gamma);
    return curved;
  }
  if (floats && format.encoding == Encoding::srgb && format.alpha == Alpha::none &&
      ends_in_alpha(format)) {
    Image with_alpha = image;
    remove_srgb_curve(with_alpha, format.channels - 1);
    return with_alpha;
  }
  return std::nullopt;
}

void choose_compression(FileType type, OIIO::ImageSpec& spec) {
  if (type == FileType::jpeg) {
    spec.attribute("compression", "jpeg:95");
    spec.attribute("jpeg:subsampling", "4:4:4");  // Keeps small coloured detail sharp.
  } else if (type == FileType::png) {
    // Runs of each row's difference from the row above: close to the default's size for
    // photographs, at several times its speed.
    constexpr int filter_up = 0x20;
    spec.attribute("compression", "rle");
    spec.attribute("png:filter", filter_up);
  } else if (type == FileType::tiff) {
    spec.attribute("compression", "zip:1");
  } else if (type == FileType::openexr) {
    spec.attribute("compression", "zip");
  }
}

OIIO::ImageSpec describe(FileType type, const Image& image) {
  const PixelFormat& format = image.format;
  int channels = format.channels - (ends_in_alpha(format) && !holds_alpha(type) ? 1 : 0);
  if (type == FileType::radiance) {
    channels = 3;
  }
  OIIO::ImageSpec spec(image.width, image.height, channels, type_of(file_number(type, image)));
  if (channels == 2) {
    spec.channelnames = {"Y", "A"};
    spec.alpha_channel = 1;
  }
  if (format.alpha != Alpha::premultiplied) {
    spec.attribute("oiio:UnassociatedAlpha", 1);
  }
  if (type == FileType::tiff) {
    // Linking an Exif directory takes reading back, which a file in memory does not allow.
    spec.attribute("tiff:write_exif", 0);
  }
  write_metadata(image, type, spec);
  choose_compression(type, spec);
  return spec;
}

/// OpenImageIO garbles a profile that needs more than one segment, so the segments are made here.
void insert_jpeg_profile(std::vector<unsigned char>& jpeg, const OIIO::ParamValue& profile) {
  constexpr std::string_view signature{"ICC_PROFILE\0", 12};
  constexpr std::size_t overhead = signature.size() + 4;
  constexpr std::size_t longest_piece = 0xffff - overhead;
  const std::string_view bytes(static_cast<const char*>(profile.data()), profile.datasize());
  const std::size_t pieces = (bytes.size() + longest_piece - 1) / longest_piece;
  std::string segments;
  for (std::size_t i = 0; i < pieces; ++i) {
    const std::string_view piece = bytes.substr(i * longest_piece, longest_piece);
    const std::size_t length = piece.size() + overhead;
    segments += {'\xff', '\xe2', static_cast<char>(length >> 8), static_cast<char>(length)};
    segments += signature;
    segments += {static_cast<char>(i + 1), static_cast<char>(pieces)};
    segments += piece;
  }
  // They follow the JFIF and Exif segments, whose markers are 0xe0 and 0xe1.
  std::ptrdiff_t at = 2;
  while ((jpeg[at + 1] | 1) == 0xe1) {
    at += 2 + (jpeg[at + 2] << 8) + jpeg[at + 3];
  }
  jpeg.insert(jpeg.begin() + at, segments.begin(), segments.end());
}

/// Into memory, since on a full disk libjpeg ends the process and others report nothing.
std::vector<unsigned char> encoded(const std::filesystem::path& path, FileType type,
                                   const OIIO::ImageSpec& spec, const void* pixels,
                                   const PixelFormat& format) {
  OIIO::Filesystem::IOVecOutput memory;
  memory.buffer().reserve(spec.image_bytes() * 9 / 8);  // Growing would copy it again and again.
  const auto output = OIIO::ImageOutput::create(codec_of(type), &memory);
  if (!output || !output->open("picture", spec) ||
      !output->write_image(type_of(format.number), pixels,
                           static_cast<OIIO::stride_t>(format.pixel_bytes())) ||
      !output->close() || output->has_error()) {
    throw file_error(path,
                     "could not be written: " + (output ? output->geterror() : OIIO::geterror()),
                     "Choose another format.", ErrorKind::failed);
  }
  return std::move(memory.buffer());
}

}  // namespace

void encode(const std::filesystem::path& path, FileType type, const Image& image) {
  AtomicFile file(path);
  const std::optional<Image> copy = finished(type, image);
  const Image& pixels = copy ? *copy : image;
  OIIO::ImageSpec spec = describe(type, image);
  std::optional<OIIO::ParamValue> jpeg_profile;
  if (const OIIO::ParamValue* profile = spec.find_attribute("ICCProfile");
      profile != nullptr && type == FileType::jpeg) {
    jpeg_profile = *profile;
    spec.erase_attribute("ICCProfile");
  }
  const int x = std::exchange(spec.x, 0);
  const int y = std::exchange(spec.y, 0);
  std::vector<unsigned char> bytes = encoded(path, type, spec, pixels.bytes.data(), pixels.format);
  if (x != 0 || y != 0) {
    move_data_window(bytes, x, y);
  }
  if (jpeg_profile) {
    insert_jpeg_profile(bytes, *jpeg_profile);
  }
  if (type == FileType::png && spec.get_string_attribute("oiio:ColorSpace").empty()) {
    const bool has_profile = spec.find_attribute("ICCProfile") != nullptr;
    set_png_curve(bytes, has_profile ? std::nullopt : image.metadata.gamma);
  }
  file.write(std::as_bytes(std::span(bytes)));
  file.commit();
}

void write_texture(const std::filesystem::path& path, const Texture& texture) {
  const auto side = static_cast<std::size_t>(texture.side);
  if (texture.side < 1 || (texture.channels != 1 && texture.channels != 3) ||
      texture.texels.size() != side * side * texture.channels || is_integer(texture.stored)) {
    throw file_error(path, "was given a texture that does not match its size",
                     "Give packed texels of 1 or 3 channels, to be stored as floats.");
  }
  AtomicFile file(path);
  OIIO::ImageSpec spec(texture.side, texture.side, texture.channels, type_of(texture.stored));
  // The low bits of floats are noise, of which no lossless method saves more than 3%. For halves,
  // ZIP saves little more than RLE and takes far longer. Tiles make fewer tasks than rows would.
  spec.attribute("compression", texture.stored == Number::float32 ? "none" : "rle");
  spec.tile_width = spec.tile_height = std::min(texture.side, 128);
  spec.attribute("wrapmodes", "periodic,periodic");
  spec.attribute("DateTime", "");  // Or it would be the present.
  const std::vector<unsigned char> bytes = encoded(
      path, FileType::openexr, spec, texture.texels.data(), {Number::float32, texture.channels});
  file.write(std::as_bytes(std::span(bytes)));
  file.commit();
}

}  // namespace spindrift::io
