#include "engine/io/file_error.hpp"
#include "engine/io/image/codecs.hpp"
#include "spindrift/io/texture.hpp"

namespace spindrift::io {
namespace {

Error no_codecs(const std::filesystem::path& path) {
  return file_error(path, "is a picture file, and this build has no picture formats",
                    "Use an .npy file, or build with SPINDRIFT_IMAGE_FILES=ON.");
}

}  // namespace

void require_codecs(const std::filesystem::path& path) { throw no_codecs(path); }

Image decode(const std::filesystem::path& path, FileType /*type*/, Reading /*reading*/) {
  throw no_codecs(path);
}

void encode(const std::filesystem::path& path, FileType /*type*/, const Image& /*image*/) {
  throw no_codecs(path);
}

void write_texture(const std::filesystem::path& path, const Texture& /*texture*/) {
  throw no_codecs(path);
}

}  // namespace spindrift::io
