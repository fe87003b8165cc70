#include "engine/io/image/file_type.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <optional>
#include <string>

#include "engine/io/file_error.hpp"
#include "engine/io/image/codecs.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::io {
namespace {

using namespace std::string_view_literals;

struct KnownType {
  FileType type;
  std::string_view name;
  std::string_view codec;
  std::array<std::string_view, 4> extensions;
  std::array<std::string_view, 4> signatures;
};

constexpr KnownType known_types[] = {
    {FileType::npy, "NumPy", "", {".npy"}, {"\x93NUMPY"}},
    {FileType::png, "PNG", "png", {".png"}, {"\x89PNG\r\n\x1a\n"}},
    {FileType::jpeg, "JPEG", "jpeg", {".jpg", ".jpeg", ".jpe", ".jfif"}, {"\xff\xd8\xff"}},
    {FileType::tiff,
     "TIFF",
     "tiff",
     {".tif", ".tiff"},
     {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}},
    {FileType::openexr, "OpenEXR", "openexr", {".exr"}, {"v/1\x01"}},
    {FileType::radiance, "Radiance", "hdr", {".hdr", ".rgbe"}, {"#?"}}};

const KnownType& known(FileType type) {
  return *std::ranges::find(known_types, type, &KnownType::type);
}

FileType available(const std::filesystem::path& path, FileType type) {
  if (type != FileType::npy) {
    require_codecs(path);
  }
  return type;
}

std::string first_bytes(const std::filesystem::path& path) {
  // Asking for the size first also turns away folders, and pipes that would block.
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::string bytes(error ? 0 : std::min<std::uintmax_t>(size, 8), '\0');
  if (error || !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw file_error(path, "cannot be read: " + (error ? error.message() : system_reason()),
                     "Name a picture that you may read.");
  }
  return bytes;
}

std::optional<FileType> named_type(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  for (const KnownType& candidate : known_types) {
    if (!extension.empty() && std::ranges::count(candidate.extensions, extension) > 0) {
      return candidate.type;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(FileType type) { return known(type).name; }

std::string_view codec_of(FileType type) { return known(type).codec; }

FileType type_by_content(const std::filesystem::path& path) {
  const std::string start = first_bytes(path);
  if (start.empty()) {
    throw file_error(path, "is empty", "Copy or save it again.");
  }
  for (const KnownType& candidate : known_types) {
    for (const std::string_view signature : candidate.signatures) {
      if (!signature.empty() && start.starts_with(signature)) {
        return available(path, candidate.type);
      }
    }
  }
  throw file_error(path, "is not a PNG, JPEG, TIFF, OpenEXR, Radiance or .npy file",
                   "Save it as one of those.");
}

bool has_picture_extension(const std::filesystem::path& path) {
  return named_type(path).value_or(FileType::npy) != FileType::npy;
}

FileType type_by_extension(const std::filesystem::path& path) {
  if (const std::optional<FileType> type = named_type(path)) {
    return available(path, *type);
  }
  throw file_error(path, "does not end in a known picture format",
                   "Use .png, .jpg, .tif, .exr, .hdr or .npy.");
}

}  // namespace spindrift::io
