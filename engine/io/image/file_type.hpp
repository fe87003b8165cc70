#pragma once

#include <filesystem>
#include <string_view>

namespace spindrift::io {

enum class FileType { npy, png, jpeg, tiff, openexr, radiance };

/// As people write it: "PNG", "OpenEXR".
std::string_view name_of(FileType type);
/// OpenImageIO's name for its reader and writer.
std::string_view codec_of(FileType type);

/// Both throw if the type is unknown, or is one that this build lacks.
FileType type_by_content(const std::filesystem::path& path);
FileType type_by_extension(const std::filesystem::path& path);

constexpr bool holds_floats(FileType type) {
  return type != FileType::png && type != FileType::jpeg;
}
constexpr bool holds_integers(FileType type) {
  return type != FileType::openexr && type != FileType::radiance;
}
constexpr bool holds_alpha(FileType type) {
  return type != FileType::jpeg && type != FileType::radiance;
}

}  // namespace spindrift::io
