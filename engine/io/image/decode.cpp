#include <algorithm>
#include <numeric>

#include "engine/io/file_error.hpp"
#include "engine/io/image/channels.hpp"
#include "engine/io/image/codecs.hpp"
#include "engine/io/image/metadata.hpp"
#include "engine/io/image/pixel_algebra.hpp"
#include "engine/io/image/samples.hpp"
#include "engine/io/image/source_file.hpp"

namespace spindrift::io {
namespace {

using OIIO::ImageSpec;
using OIIO::stride_t;

/// TIFF's PhotometricInterpretation. The kinds of Lab lie between the last two.
enum class TiffColours { min_is_white = 0, palette = 3, inks = 5, ycbcr = 6, last_lab = 10 };

TiffColours tiff_colours(const ImageSpec& spec) {
  return static_cast<TiffColours>(spec.get_int_attribute("tiff:PhotometricInterpretation", -1));
}

/// Whether libtiff itself turns the pixels into 8-bit RGBA. It then mirrors them as the orientation
/// says, but does not transpose them, and it spoils alpha.
bool is_rendered_by_libtiff(const ImageSpec& spec) {
  constexpr int jpeg_compression = 7;
  return tiff_colours(spec) >= TiffColours::ycbcr ||
         (spec.get_int_attribute("tiff:Compression") == jpeg_compression &&
          (spec.nchannels != 3 || tiff_colours(spec) == TiffColours::inks));
}

/// What OpenImageIO would hand over as if it were RGB. Empty if nothing.
std::string_view unreadable_kind(const ImageSpec& spec) {
  if (spec.deep || spec.depth > 1 || spec.nchannels < 1) {
    return "deep or volume data";
  }
  if (tiff_colours(spec) == TiffColours::inks && spec.channel_name(0) != "R") {
    return "inks other than CMYK alone";
  }
  if (tiff_colours(spec) == TiffColours::palette && spec.channel_name(1) != "G") {
    return "a palette with further channels";
  }
  if (spec.channelindex("RY") >= 0 || tiff_colours(spec) > TiffColours::last_lab) {
    return "luminance and chroma, or a sensor's own data";
  }
  const bool extra_channels = spec.nchannels != 1 && spec.nchannels != 3;
  return is_rendered_by_libtiff(spec) && extra_channels ? "alpha beside JPEG, YCbCr or Lab" : "";
}

int orientation_of(const ImageSpec& spec) {
  const int tag = spec.get_int_attribute("Orientation", 1);
  return tag >= 1 && tag <= 8 ? tag : 1;
}

/// The orientation of the pixels as the decoder gives them.
int turn_left(const ImageSpec& spec) {
  constexpr int after_mirroring[] = {1, 1, 1, 1, 5, 7, 5, 7};
  const int orientation = orientation_of(spec);
  return is_rendered_by_libtiff(spec) ? after_mirroring[orientation - 1] : orientation;
}

ChosenChannels channels_to_read(const ImageSpec& spec, Reading reading) {
  if (reading == Reading::raw && spec.nchannels <= 4) {
    ChosenChannels all{std::vector<int>(spec.nchannels), spec.alpha_channel == spec.nchannels - 1};
    std::iota(all.indices.begin(), all.indices.end(), 0);
    all.has_alpha = all.has_alpha && spec.nchannels > 1;
    return all;
  }
  return choose_channels(spec.channelnames);
}

/// Signed, 32-bit and 64-bit numbers become float32.
Number stored_number(const ImageSpec& spec, const ChosenChannels& channels) {
  for (const Number number : {Number::uint8, Number::uint16, Number::float16}) {
    if (std::ranges::all_of(channels.indices, [&](int index) {
          return spec.channelformat(index) == type_of(number);
        })) {
      return number;
    }
  }
  return Number::float32;
}

/// The decoder stores each pixel straight into its upright place.
Image read_upright(SourceFile& file, int first, int end, Number number) {
  const ImageSpec& spec = file.spec();
  const int turn = turn_left(spec);
  const bool transposed = turn > 4;
  Image image = blank_image(transposed ? spec.height : spec.width,
                            transposed ? spec.width : spec.height, {number, end - first});
  auto across = static_cast<stride_t>(image.format.pixel_bytes());
  stride_t down = across * image.width;
  std::byte* start = image.bytes.data();
  if (turn == 2 || turn == 3 || turn == 6 || turn == 7) {
    start += across * (image.width - 1);
    across = -across;
  }
  if (turn == 3 || turn == 4 || turn == 7 || turn == 8) {
    start += down * (image.height - 1);
    down = -down;
  }
  file.read(first, end, type_of(number), start, transposed ? down : across,
            transposed ? across : down);
  return image;
}

Image read_channels(SourceFile& file, std::vector<int> indices, Number number) {
  const auto [first, last] = std::ranges::minmax(indices);
  Image span = read_upright(file, first, last + 1, number);
  if (span.format.channels == std::ssize(indices) && std::ranges::is_sorted(indices)) {
    return span;
  }
  for (int& index : indices) {
    index -= first;
  }
  Image image = blank_image(span.width, span.height, {number, static_cast<int>(indices.size())});
  gather_channels(span.bytes.data(), span.format.channels, indices, image);
  return image;
}

/// OpenImageIO inverts every channel of up to 8 bits, alpha included, and no deeper one.
void make_white_largest(Image& image, const ImageSpec& spec) {
  if (spec.format != OIIO::TypeDesc::UINT8) {
    invert_channel(image, 0);
    return;
  }
  for (int channel = 1; channel < image.format.channels; ++channel) {
    invert_channel(image, channel);
  }
}

Alpha alpha_of(const ImageSpec& spec, FileType type, const ChosenChannels& channels) {
  if (!channels.has_alpha) {
    return Alpha::none;
  }
  const bool straight =
      type != FileType::openexr && spec.get_int_attribute("oiio:UnassociatedAlpha") != 0;
  return straight ? Alpha::straight : Alpha::premultiplied;
}

}  // namespace

Image decode(const std::filesystem::path& path, FileType type, Reading reading) {
  SourceFile file(path, type);
  const ImageSpec& spec = file.spec();
  if (const std::string_view kind = unreadable_kind(spec); !kind.empty()) {
    throw file_error(path, fmt::format("holds {}, which cannot be read", kind),
                     "Save it as RGB or grey, with or without alpha.");
  }
  const ChosenChannels channels = channels_to_read(spec, reading);
  const Alpha alpha = alpha_of(spec, type, channels);
  const int colours = static_cast<int>(channels.indices.size()) - (channels.has_alpha ? 1 : 0);
  const Number stored = stored_number(spec, channels);
  ImageMetadata metadata = read_metadata(file, type, colours, orientation_of(spec));

  // A PixelFormat can name neither a power curve, nor alpha that was multiplied in after a curve.
  const bool curved = reading == Reading::light && is_integer(stored) && metadata.gamma != 1;
  const bool widened = curved && (metadata.gamma || alpha == Alpha::premultiplied);
  Image image = read_channels(file, channels.indices, widened ? Number::float32 : stored);
  if (tiff_colours(spec) == TiffColours::min_is_white) {
    make_white_largest(image, spec);
  }
  image.format.alpha = reading == Reading::raw ? Alpha::none : alpha;
  if (curved && alpha == Alpha::premultiplied) {
    divide_by_alpha(image);
    image.format.alpha = Alpha::straight;
  }
  if (curved && metadata.gamma) {
    raise_colours(image, colours, *metadata.gamma);
  } else if (curved) {
    image.format.encoding = Encoding::srgb;
  }
  if (widened) {
    metadata.depth = stored;
  }
  image.metadata = std::move(metadata);
  return image;
}

}  // namespace spindrift::io
