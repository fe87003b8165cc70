#pragma once

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "engine/io/image/file_type.hpp"

namespace spindrift::io {

/// A picture file, open at its first picture. What a decoder only warns of, or passes over in
/// silence, is an Error here.
class SourceFile {
 public:
  SourceFile(std::filesystem::path path, FileType type);

  [[nodiscard]] const OIIO::ImageSpec& spec() const { return spec_; }
  /// From the file itself, since each version of OpenImageIO reports it in another way.
  [[nodiscard]] std::optional<float> png_gamma() const { return png_gamma_; }

  /// Channels `first` up to `end`. The strides are in bytes, and may be negative.
  void read(int first, int end, const OIIO::TypeDesc& type, std::byte* start,
            OIIO::stride_t x_stride, OIIO::stride_t y_stride);

 private:
  class WatchedFile : public OIIO::Filesystem::IOFile {
   public:
    using IOFile::IOFile;
    std::size_t read(void* bytes, std::size_t size) override;

    bool ran_short = false;
  };

  /// All channels of a file of doubles.
  std::vector<double> read_doubles();
  void check(bool succeeded);

  std::filesystem::path path_;
  FileType type_;
  bool stray_bytes_ = false;
  std::optional<float> png_gamma_;
  WatchedFile file_;
  std::unique_ptr<OIIO::ImageInput> input_;
  OIIO::ImageSpec spec_;
};

}  // namespace spindrift::io
