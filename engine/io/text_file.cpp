#include "engine/io/text_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <memory>

#include "engine/io/file_error.hpp"

namespace spindrift::io {

std::string read_text_file(const std::filesystem::path& path, std::size_t limit) {
  const auto unreadable = [&] {
    return file_error(path, "cannot be read: " + system_reason(), "Check its name.");
  };
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.string().c_str(), "rb"),
                                                        gzclose);
  if (!file) {
    throw unreadable();
  }
  constexpr unsigned piece_bytes = 1U << 16;
  std::string piece(piece_bytes, '\0');
  std::string text;
  for (int count = 0; (count = gzread(file.get(), piece.data(), piece_bytes)) > 0;) {
    if (text.size() + count > limit) {
      const bool large = limit >= 1U << 20;
      throw file_error(path,
                       fmt::format("holds more than {} {} of text", limit >> (large ? 20 : 10),
                                   large ? "MiB" : "KiB"),
                       "Check that it is the right file, or give a part of it.");
    }
    text.append(piece, 0, count);
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_ERRNO) {
    throw unreadable();
  }
  if (status == Z_BUF_ERROR) {
    throw line_error(path, std::ranges::count(text, '\n') + 1, "the gzip data are cut short",
                     "Fetch the file again.");
  }
  if (status != Z_OK) {
    throw file_error(path, "holds damaged gzip data", "Fetch the file again.");
  }
  if (text.find('\0') != std::string::npos) {
    throw file_error(path, "is not text in UTF-8", "Check its name, or save it again as UTF-8.");
  }
  return text;
}

std::string_view next_line(std::string_view& text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const auto is_line_break = [](char letter) { return letter == '\n' || letter == '\r'; };
  const std::string_view line(text.begin(), std::ranges::find_if(text, is_line_break));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line.substr(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

Error line_error(const std::filesystem::path& path, std::size_t line, std::string_view problem,
                 std::string fix) {
  return file_error(path, fmt::format("line {}: {}", line, problem), std::move(fix));
}

}  // namespace spindrift::io
