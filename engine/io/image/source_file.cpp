#include "engine/io/image/source_file.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <bit>
#include <cstdarg>
#include <cstdint>
#include <mutex>
#include <utility>

#include "engine/io/image/codecs.hpp"
#include "engine/io/image/refusals.hpp"
#include "engine/io/image/structure.hpp"

namespace spindrift::io {
namespace {

/// libjpeg's warnings about headers that some cameras write, which leave the pixels right.
bool is_harmless(std::string_view warning, bool stray_bytes) {
  using OIIO::Strutil::contains;
  return contains(warning, "Invalid SOS parameters") ||
         contains(warning, "unknown JFIF revision") ||
         (stray_bytes && contains(warning, "extraneous bytes"));
}

/// A decoder may repeat bytes of the file, and add lines on what followed from the first fault.
std::string first_line(std::string_view report) {
  std::string line(report.substr(0, std::min(report.find('\n'), report.find(" (\""))));
  std::erase_if(line, [](char letter) { return letter < ' ' || letter > '~'; });
  line.erase(line.find_last_not_of(". ") + 1);
  return line.empty() ? "its data is wrong" : line;
}

/// OpenImageIO 2.4 takes over libtiff's global handlers, which print. Later versions leave them in
/// place for a file that is read through a proxy. libtiff is theirs to link, so it is found by
/// name.
void silence_libtiff() {
  if constexpr (OIIO_VERSION >= 20500) {
    static std::once_flag once;
    std::call_once(once, [] {
      for (const char* name : {"TIFFSetErrorHandler", "TIFFSetWarningHandler"}) {
        using Handler = void (*)(const char*, const char*, std::va_list);
        if (const auto set = reinterpret_cast<Handler (*)(Handler)>(dlsym(RTLD_DEFAULT, name))) {
          set(nullptr);
        }
      }
    });
  }
}

}  // namespace

void require_codecs(const std::filesystem::path& /*path*/) {}

std::size_t SourceFile::WatchedFile::read(void* bytes, std::size_t size) {
  const std::size_t count = IOFile::read(bytes, size);
  ran_short = ran_short || count < size;
  return count;
}

SourceFile::SourceFile(std::filesystem::path path, FileType type)
    : path_(std::move(path)),
      type_(type),
      file_(path_.string(), WatchedFile::Read),
      input_(OIIO::ImageInput::create(codec_of(type))) {
  if (!input_) {
    throw damaged(path_, type_, first_line(OIIO::geterror()));
  }
  if (type == FileType::png) {
    png_gamma_ = check_png_chunks(path_);
  } else if (type == FileType::jpeg) {
    stray_bytes_ = check_jpeg_markers(path_);
  } else if (type == FileType::tiff) {
    silence_libtiff();
  }
  OIIO::ImageSpec wishes;
  wishes.attribute("oiio:UnassociatedAlpha", 1);  // Multiplying integers by alpha loses colour.
  input_->set_ioproxy(&file_);
  // The name is only for messages. OpenImageIO would read options into a name with a '?'.
  const bool opened = input_->open("picture", spec_, wishes);
  if (const OIIO::ImageSpec& header = input_->spec(); header.width > 0 && header.height > 0) {
    // OpenImageIO 3 refuses some sizes itself, and calls the file corrupt.
    require_picture_size(path_, header.width, header.height);
  }
  check(opened);
  require_picture_size(path_, spec_.width, spec_.height);
}

void SourceFile::read(int first, int end, const OIIO::TypeDesc& type, std::byte* start,
                      OIIO::stride_t x_stride, OIIO::stride_t y_stride) {
  if (spec_.format != OIIO::TypeDesc::DOUBLE) {
    check(input_->read_image(0, 0, first, end, type, start, x_stride, y_stride));
    return;
  }
  const std::vector<double> doubles = read_doubles();
  OIIO::convert_image(end - first, spec_.width, spec_.height, 1, &doubles[first], spec_.format,
                      static_cast<OIIO::stride_t>(spec_.pixel_bytes()), OIIO::AutoStride,
                      OIIO::AutoStride, start, type, x_stride, y_stride, OIIO::AutoStride);
}

// OpenImageIO 2.4 reports success but stores no doubles wherever it takes one row or one tile at a
// time. All rows are asked for at once, and a mark shows any that it still left out.
std::vector<double> SourceFile::read_doubles() {
  constexpr std::uint64_t mark = 0x7ff8'5a5a'a5a5'5a5a;  // A NaN that no arithmetic gives.
  std::vector<double> doubles(spec_.image_pixels() * spec_.nchannels, std::bit_cast<double>(mark));
  if (spec_.tile_width == 0) {
    check(input_->read_native_scanlines(0, 0, spec_.y, spec_.y + spec_.height, 0, doubles.data()));
  }
  if (std::ranges::any_of(doubles,
                          [](double x) { return std::bit_cast<std::uint64_t>(x) == mark; })) {
    throw file_error(path_, "holds doubles in tiles or in a single row, which cannot be read",
                     "Save it with 32-bit floats, or as .npy.");
  }
  return doubles;
}

void SourceFile::check(bool succeeded) {
  const std::string report = input_->geterror();
  // libtiff never reads ahead, and fills some kinds of missing strip with black.
  if (type_ == FileType::tiff && file_.ran_short) {
    throw cut_short(path_);
  }
  // OpenImageIO 2.5 offers luminance and chroma as RGB, and then fails on some such files.
  if (type_ == FileType::openexr && OIIO::Strutil::contains(report, "subsampling factors")) {
    throw file_error(path_, "holds luminance and chroma in a layout that cannot be read",
                     "Save it as RGB or grey, with or without alpha.");
  }
  if (!succeeded || !(report.empty() || is_harmless(report, stray_bytes_))) {
    throw damaged(path_, type_, first_line(report));
  }
}

}  // namespace spindrift::io
