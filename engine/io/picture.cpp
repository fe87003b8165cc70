#include "spindrift/io/picture.hpp"

#ifdef SPINDRIFT_IMAGE_FILES
#include <OpenImageIO/imageio.h>
#endif

#include <functional>

#include "engine/io/file_error.hpp"
#include "spindrift/io/atomic_file.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::io {
namespace {

using Encoder = std::function<void(const Picture&)>;

#ifdef SPINDRIFT_IMAGE_FILES

void encode(OIIO::ImageOutput& output, const std::filesystem::path& path, const Picture& picture) {
  constexpr int stored_channels = 4;
  OIIO::ImageSpec spec(static_cast<int>(picture.width), static_cast<int>(picture.height),
                       output.supports("alpha") != 0 ? stored_channels : 3, OIIO::TypeDesc::UINT8);
  spec.attribute("oiio:ColorSpace", "sRGB");
  spec.attribute("oiio:UnassociatedAlpha", 1);
  spec.attribute("jpeg:subsampling", "4:4:4");  // Keeps small coloured text sharp.
  AtomicFile file(path);
  if (!output.open(file.draft_path().string(), spec) ||
      !output.write_image(OIIO::TypeDesc::UINT8, picture.rgba.data(), stored_channels) ||
      !output.close()) {
    throw file_error(path, "could not be written: " + output.geterror(),
                     "Make room on the disk, or choose another format.", ErrorKind::failed);
  }
  file.commit();
}

Encoder picture_file_encoder(const std::filesystem::path& path) {
  const std::shared_ptr<OIIO::ImageOutput> output =
      path.has_extension() ? OIIO::ImageOutput::create(path.string()) : nullptr;
  if (!output) {
    OIIO::geterror();  // OpenImageIO prints at exit any error that was not taken.
    throw file_error(path, "does not end in a known picture format",
                     "Use .png, .jpg, .tif or .npy.");
  }
  return [output, path](const Picture& picture) { encode(*output, path, picture); };
}

#else

Encoder picture_file_encoder(const std::filesystem::path& path) {
  throw file_error(path, "cannot be written, since this build has no picture formats",
                   "Use a name that ends in .npy, or build with SPINDRIFT_IMAGE_FILES=ON.");
}

#endif

Encoder encoder_for(const std::filesystem::path& path) {
  if (path.extension() != ".npy") {
    return picture_file_encoder(path);
  }
  return [path](const Picture& picture) {
    write_npy(path, {picture.height, picture.width, 4}, std::span(picture.rgba));
  };
}

}  // namespace

void write_picture(const std::filesystem::path& path, const Picture& picture) {
  if (picture.rgba.size() != picture.width * picture.height * 4) {
    throw file_error(path, "was given pixels that do not match its size",
                     "Give four bytes for each pixel.");
  }
  encoder_for(path)(picture);
}

void require_picture_writable(const std::filesystem::path& path) {
  encoder_for(path);
  require_writable(path);
}

}  // namespace spindrift::io
