#include "engine/io/image/metadata.hpp"

#include <cmath>
#include <span>
#include <utility>

#include "engine/io/image/icc.hpp"

namespace spindrift::io {
namespace {

using OIIO::TypeDesc;

// Only these pass. So no orientation, thumbnail, size or maker's note goes stale, and no position
// is given away.
constexpr const char* text_tags[] = {
    "Artist", "Copyright", "DateTime",       "DocumentName",          "ImageDescription",
    "Make",   "Model",     "Exif:LensModel", "Exif:DateTimeOriginal", "ResolutionUnit"};
constexpr const char* real_tags[] = {"ExposureTime", "FNumber", "Exif:FocalLength", "XResolution",
                                     "YResolution"};
constexpr const char* whole_tags[] = {"Exif:ISOSpeedRatings", "Exif:PhotographicSensitivity"};

// All texts must fit in one JPEG segment of 64 KB, and a JPEG's resolution in 16 bits.
constexpr std::size_t longest_text = 4000;
constexpr int largest_number = 65535;

constexpr TypeDesc chromaticities_type(TypeDesc::FLOAT, 8);

void read_tags(const OIIO::ImageSpec& spec, ImageMetadata& metadata) {
  for (const char* name : text_tags) {
    const std::string text = spec.get_string_attribute(name);
    if (!text.empty() && text.size() <= longest_text) {
      metadata.tags[name] = text;
    }
  }
  for (const char* name : real_tags) {
    if (const float value = spec.get_float_attribute(name); value > 0 && value <= largest_number) {
      metadata.tags[name] = value;
    }
  }
  for (const char* name : whole_tags) {
    if (const int value = spec.get_int_attribute(name); value > 0 && value <= largest_number) {
      metadata.tags[name] = value;
    }
  }
}

void swap_resolutions(std::map<std::string, ImageMetadata::Tag>& tags) {
  if (tags.contains("XResolution") && tags.contains("YResolution")) {
    std::swap(tags["XResolution"], tags["YResolution"]);
  }
}

std::string_view as_text(const void* bytes, std::size_t size) {
  return {static_cast<const char*>(bytes), size};
}

/// Many programs give a gamma of 2.2 when they mean sRGB.
std::optional<float> unless_srgb(std::optional<float> gamma) {
  return gamma && *gamma >= 0.1F && *gamma <= 10 && std::abs(*gamma - 2.2F) > 0.03F ? gamma
                                                                                    : std::nullopt;
}

void read_curve(const SourceFile& file, int colours, ImageMetadata& metadata) {
  const OIIO::ImageSpec& spec = file.spec();
  const OIIO::ParamValue* found = spec.find_attribute("ICCProfile");
  const std::string_view profile = found ? as_text(found->data(), found->datasize()) : "";
  if (profile_describes(profile, colours)) {
    const std::optional<float> gamma = unless_srgb(profile_gamma(profile));
    // Floats are read as linear, so a profile that says otherwise would not match them.
    if (gamma == 1 || spec.format == TypeDesc::UINT8 || spec.format == TypeDesc::UINT16) {
      metadata.gamma = gamma;
      const std::span bytes = std::as_bytes(std::span(profile));
      metadata.icc_profile.assign(bytes.begin(), bytes.end());
    }
  } else {
    metadata.gamma = unless_srgb(file.png_gamma());
  }
}

void write_curve(const Image& image, FileType type, OIIO::ImageSpec& spec) {
  const ImageMetadata& metadata = image.metadata;
  const bool srgb = image.format.encoding == Encoding::srgb;
  const std::string_view profile =
      as_text(metadata.icc_profile.data(), metadata.icc_profile.size());
  const bool same_curve =
      spec.format.is_floating_point() ? metadata.gamma == 1 : !(metadata.gamma && srgb);
  // libpng refuses the most common copy of sRGB's profile, and PNG has a chunk that says the same.
  const bool just_srgb = type == FileType::png && !metadata.gamma &&
                         profile.find("sRGB IEC61966-2.1") != std::string_view::npos;
  if (same_curve && !just_srgb && profile_describes(profile, spec.nchannels < 3 ? 1 : 3)) {
    spec.attribute("ICCProfile", TypeDesc(TypeDesc::UINT8, static_cast<int>(profile.size())),
                   profile.data());
  } else if (srgb || just_srgb) {
    spec.attribute("oiio:ColorSpace", "sRGB");
  }
}

OpenExrFrame read_frame(const OIIO::ImageSpec& spec) {
  OpenExrFrame frame{spec.x,
                     spec.y,
                     spec.full_x,
                     spec.full_y,
                     spec.full_width,
                     spec.full_height,
                     spec.get_float_attribute("PixelAspectRatio", 1)};
  if (std::array<float, 8> numbers{};
      spec.getattribute("chromaticities", chromaticities_type, numbers.data())) {
    frame.chromaticities = numbers;
  }
  return frame;
}

void write_frame(const OpenExrFrame& frame, OIIO::ImageSpec& spec) {
  spec.x = frame.x;
  spec.y = frame.y;
  spec.full_x = frame.display_x;
  spec.full_y = frame.display_y;
  spec.full_width = frame.display_width;
  spec.full_height = frame.display_height;
  spec.attribute("PixelAspectRatio", frame.pixel_aspect);
  if (frame.chromaticities) {
    spec.attribute("chromaticities", chromaticities_type, frame.chromaticities->data());
  }
}

}  // namespace

ImageMetadata read_metadata(const SourceFile& file, FileType type, int colours, int orientation) {
  const OIIO::ImageSpec& spec = file.spec();
  ImageMetadata metadata;
  read_tags(spec, metadata);
  if (orientation > 4) {
    swap_resolutions(metadata.tags);
  }
  read_curve(file, colours, metadata);
  if (type == FileType::openexr && orientation == 1) {
    metadata.frame = read_frame(spec);
  }
  return metadata;
}

void write_metadata(const Image& image, FileType type, OIIO::ImageSpec& spec) {
  for (const auto& tag : image.metadata.tags) {
    std::visit([&](const auto& value) { spec.attribute(tag.first, value); }, tag.second);
  }
  if (const float across = spec.get_float_attribute("XResolution");
      type == FileType::tiff && across > 0) {
    // Without this, the TIFF writer makes the pixels square.
    spec.attribute("PixelAspectRatio", spec.get_float_attribute("YResolution", across) / across);
  }
  write_curve(image, type, spec);
  if (type == FileType::openexr && image.metadata.frame) {
    write_frame(*image.metadata.frame, spec);
  }
}

}  // namespace spindrift::io
