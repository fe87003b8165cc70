#pragma once

#include <OpenImageIO/imageio.h>

#include "engine/io/image/file_type.hpp"
#include "engine/io/image/source_file.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::io {

/// `orientation` is the EXIF turn, 1 to 8, that makes the pixels upright.
ImageMetadata read_metadata(const SourceFile& file, FileType type, int colours, int orientation);

/// Adds to `spec`, which has its size and number type, whatever is true of the file to be written.
void write_metadata(const Image& image, FileType type, OIIO::ImageSpec& spec);

}  // namespace spindrift::io
