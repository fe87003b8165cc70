#pragma once

#include <filesystem>

namespace spindrift::io {

/// Throws an Error of kind invalid_input if the file, plain or gzipped, holds spectra as netCDF,
/// SWAN, Spotter or Triaxys write them. It names the format and the Python that converts it. A pipe
/// is left unread, and a file that cannot be read is left for its reader to report.
void refuse_foreign_format(const std::filesystem::path& file);

}  // namespace spindrift::io
