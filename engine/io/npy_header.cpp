// The format is that of numpy.lib.format: a magic string, a version, a length, and a Python
// dictionary such as {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }.
#include "engine/io/npy_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

#include "engine/io/file_error.hpp"

namespace spindrift::io {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t longest_dictionary = 65'535;
constexpr std::size_t most_axes = 64;  // NumPy's own limit.
constexpr const char* save_again = "Save an array of numbers with numpy.save.";

class DictionaryParser {
 public:
  DictionaryParser(std::string_view text, const std::filesystem::path& path)
      : rest_(text), path_(path) {}

  NpyHeader parse() {
    std::optional<std::string_view> description;
    std::optional<bool> fortran_order;
    std::optional<Shape> shape;
    expect("{");
    while (another_item("}")) {
      const std::string_view key = quoted();
      expect(":");
      if (key == "descr") {
        if (accept("[")) {
          throw file_error(path_, "holds records, not numbers", save_again);
        }
        description = quoted();
      } else if (key == "fortran_order") {
        fortran_order = boolean();
      } else if (key == "shape") {
        shape = tuple();
      } else {
        throw damaged();
      }
    }
    if (!description || !fortran_order || !shape) {
      throw damaged();
    }
    NpyHeader header{.type = {}, .shape = *shape, .fortran_order = *fortran_order};
    describe(*description, header);
    return header;
  }

 private:
  [[nodiscard]] Error damaged() const {
    return file_error(path_, "has a damaged .npy header", save_again);
  }

  void skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool accept(std::string_view token) {
    skip_blanks();
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  void expect(std::string_view token) {
    if (!accept(token)) {
      throw damaged();
    }
  }

  bool another_item(std::string_view closer) {
    accept(",");
    return !accept(closer);
  }

  std::string_view quoted() {
    skip_blanks();
    const std::string_view quote = rest_.starts_with('"') ? "\"" : "'";
    expect(quote);
    const std::string_view text = rest_.substr(0, rest_.find(quote));
    rest_.remove_prefix(text.size());
    expect(quote);
    return text;
  }

  bool boolean() {
    if (accept("True")) {
      return true;
    }
    expect("False");
    return false;
  }

  Shape tuple() {
    Shape shape;
    expect("(");
    while (another_item(")")) {
      std::size_t length = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), length);
      if (error != std::errc() || shape.size() == most_axes) {
        throw damaged();
      }
      rest_.remove_prefix(end - rest_.data());
      accept("L");  // Python 2 marks its long integers.
      shape.push_back(length);
    }
    return shape;
  }

  void describe(std::string_view description, NpyHeader& header) const {
    std::string_view code = description;
    if (code.starts_with('<') || code.starts_with('>')) {
      header.byte_order = code.front() == '<' ? std::endian::little : std::endian::big;
    }
    code.remove_prefix(code.find_first_of("<>|=") == 0 ? 1 : 0);
    constexpr std::string_view known[] = {"b1", "i1", "i2", "i4", "i8",  "u1", "u2",  "u4",
                                          "u8", "f2", "f4", "f8", "f16", "c8", "c16", "c32"};
    if (std::ranges::find(known, code) == std::end(known)) {
      // The text comes from the file, so it is cut short and its control characters are escaped.
      throw file_error(
          path_, fmt::format("holds the type {:?}, which is no number", description.substr(0, 16)),
          save_again);
    }
    header.type = {static_cast<NumberKind>(code.front()), std::stoul(std::string(code.substr(1)))};
  }

  std::string_view rest_;
  const std::filesystem::path& path_;
};

}  // namespace

NpyHeader read_npy_header(std::istream& stream, const std::filesystem::path& path) {
  const auto take = [&](std::size_t count) {
    std::string bytes(count, '\0');
    if (!stream.read(bytes.data(), std::ssize(bytes))) {
      throw file_error(path, "ends before its .npy header does", save_again);
    }
    return bytes;
  };
  if (take(magic.size()) != magic) {
    throw file_error(path, "is not an .npy file", save_again);
  }
  const int version = static_cast<unsigned char>(take(2).front());
  if (version < 1 || version > 3) {
    throw file_error(path, fmt::format("has .npy format {}, and only 1 to 3 are known", version),
                     save_again);
  }
  std::size_t length = 0;
  int shift = 0;
  for (const char byte : take(version == 1 ? 2 : 4)) {
    length |= std::size_t{static_cast<unsigned char>(byte)} << shift;
    shift += 8;
  }
  if (length > longest_dictionary) {
    throw file_error(
        path, fmt::format("has a header of {} bytes; the limit is {}", length, longest_dictionary),
        save_again);
  }
  return DictionaryParser(take(length), path).parse();
}

std::string format_npy_header(NumberType type, const Shape& shape) {
  constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
  std::string dictionary =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                  type.bytes == 1 ? '|' : native_order, static_cast<char>(type.kind), type.bytes,
                  fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  // Blanks and a newline bring the first element to a multiple of 64 bytes.
  constexpr std::size_t preamble = magic.size() + 4;
  dictionary.append(63 - ((preamble + dictionary.size()) % 64), ' ');
  dictionary += '\n';
  const std::string version_and_length{1, 0, static_cast<char>(dictionary.size() % 256),
                                       static_cast<char>(dictionary.size() / 256)};
  return std::string(magic) + version_and_length + dictionary;
}

}  // namespace spindrift::io
