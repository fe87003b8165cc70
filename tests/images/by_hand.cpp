#include "tests/images/by_hand.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace spindrift::test {
namespace {

using namespace std::string_literals;
using Bytes = std::vector<std::uint8_t>;

std::string little_endian(std::size_t number, int bytes = 4) {
  const std::string text = big_endian(number, bytes);
  return {text.rbegin(), text.rend()};
}

int number_at(const std::string& bytes, std::size_t at, int count = 4) {
  std::uint32_t number = 0;
  for (int i = 0; i < count; ++i) {
    number = (number << 8) | static_cast<std::uint8_t>(bytes.at(at + i));
  }
  return static_cast<int>(number);
}

const Bytef* unsigned_bytes(const std::string& text) {
  return reinterpret_cast<const Bytef*>(text.data());
}

int paeth(int left, int up, int corner) {
  const auto distance = [&](int candidate) { return std::abs(left + up - corner - candidate); };
  return std::ranges::min({left, up, corner}, {}, distance);
}

/// `row` holds the row above on entry.
void unfilter(const std::uint8_t*& stream, int step, Bytes& row) {
  const Bytes above = row;
  const int filter = *stream++;
  for (int i = 0; i < std::ssize(row); ++i) {
    const int left = i < step ? 0 : row[i - step];
    const int corner = i < step ? 0 : above[i - step];
    const std::array<int, 5> guesses{0, left, above[i], (left + above[i]) / 2,
                                     paeth(left, above[i], corner)};
    row[i] = *stream++ + guesses.at(filter);
  }
}

int unpack(const Bytes& row, int index, int depth) {
  const int bit = index * depth;
  return depth == 16 ? (row[bit / 8] << 8) | row[(bit / 8) + 1]
                     : (row[bit / 8] >> (8 - depth - (bit % 8))) & ((1 << depth) - 1);
}

std::vector<int> png_samples(const std::string& header, const std::string& packed, int channels) {
  const int width = number_at(header, 0);
  const int height = number_at(header, 4);
  const int depth = number_at(header, 8, 1);
  Bytes inflated(16 * (width + 1) * (height + 1));
  uLongf size = inflated.size();
  if (uncompress(inflated.data(), &size, unsigned_bytes(packed), packed.size()) != Z_OK) {
    throw std::runtime_error("The PNG's pixels do not inflate.");
  }
  using Passes = std::vector<std::array<int, 4>>;
  const Passes adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                     {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  std::vector<int> samples(width * height * channels);
  const std::uint8_t* stream = inflated.data();
  for (const auto& [left, top, dx, dy] : header[12] == 1 ? adam7 : Passes{{0, 0, 1, 1}}) {
    const int count = (width - left + dx - 1) / dx * channels;
    Bytes row(((count * depth) + 7) / 8);
    for (int y = top; y < height && count > 0; y += dy) {
      unfilter(stream, std::max(1, channels * depth / 8), row);
      for (int i = 0; i < count; ++i) {
        const int x = left + (i / channels * dx);
        samples[(((y * width) + x) * channels) + (i % channels)] = unpack(row, i, depth);
      }
    }
  }
  return samples;
}

std::vector<int> look_up(const std::vector<int>& indices, const std::string& palette,
                         const std::string& alphas) {
  std::vector<int> expanded;
  for (const int index : indices) {
    for (int colour = 0; colour < 3; ++colour) {
      expanded.push_back(number_at(palette, (3 * index) + colour, 1));
    }
    if (!alphas.empty()) {
      expanded.push_back(index < std::ssize(alphas) ? number_at(alphas, index, 1) : 255);
    }
  }
  return expanded;
}

std::vector<int> scale_and_key(const std::vector<int>& samples, int channels, int depth,
                               const std::string& key) {
  const int largest = depth == 16 ? 65535 : 255;
  std::vector<int> expanded;
  for (std::size_t at = 0; at < samples.size(); at += channels) {
    std::string colour;
    for (int channel = 0; channel < channels; ++channel) {
      expanded.push_back(samples[at + channel] * (largest / ((1 << depth) - 1)));
      colour += big_endian(samples[at + channel], 2);
    }
    if (!key.empty()) {
      expanded.push_back(colour == key ? 0 : largest);
    }
  }
  return expanded;
}

std::string exr_attribute(const std::string& name, const std::string& type,
                          const std::string& value) {
  return name + '\0' + type + '\0' + little_endian(value.size()) + value;
}

}  // namespace

std::string big_endian(std::uint32_t number, int bytes) {
  std::string text;
  for (int i = bytes - 1; i >= 0; --i) {
    text += static_cast<char>(number >> (8 * i));
  }
  return text;
}

std::string png_chunk(const std::string& name, const std::string& body) {
  const std::string both = name + body;
  return big_endian(body.size()) + both + big_endian(crc32_z(0, unsigned_bytes(both), both.size()));
}

std::string png_file(std::uint32_t width, std::uint32_t height, int depth, int colour_type,
                     const std::string& rows, const std::string& chunks) {
  Bytes packed(compressBound(rows.size()));
  uLongf size = packed.size();
  compress(packed.data(), &size, unsigned_bytes(rows), rows.size());
  packed.resize(size);
  return "\x89PNG\r\n\x1a\n" +
         png_chunk("IHDR", big_endian(width) + big_endian(height) + big_endian(depth, 1) +
                               big_endian(colour_type, 1) + "\0\0\0"s) +
         chunks + png_chunk("IDAT", bytes_of(packed)) + png_chunk("IEND", "");
}

std::map<std::string, std::string> png_chunks(const std::string& file) {
  std::map<std::string, std::string> chunks;
  for (std::size_t at = 8; at < file.size(); at += 12 + number_at(file, at)) {
    chunks[file.substr(at + 4, 4)] += file.substr(at + 8, number_at(file, at));
  }
  return chunks;
}

PngPixels decode_png(const std::string& file) {
  std::map<std::string, std::string> chunks = png_chunks(file);
  const std::string& header = chunks["IHDR"];
  const int colour_type = number_at(header, 9, 1);
  const int channels = std::array{1, 0, 3, 1, 2, 0, 4}.at(colour_type);
  const std::vector<int> samples = png_samples(header, chunks["IDAT"], channels);
  const std::vector<int> expanded =
      colour_type == 3 ? look_up(samples, chunks["PLTE"], chunks["tRNS"])
                       : scale_and_key(samples, channels, header[8], chunks["tRNS"]);
  return {number_at(header, 0), number_at(header, 4), Numbers(expanded.begin(), expanded.end())};
}

std::string tiff_file(TiffTags tags, const std::string& pixels) {
  const bool tiled = tags.contains(TiffTag::tile_width);
  tags[tiled ? TiffTag::tile_bytes : TiffTag::strip_bytes] = {
      static_cast<std::uint16_t>(pixels.size())};
  std::vector<std::uint16_t>& offsets =
      tags[tiled ? TiffTag::tile_offsets : TiffTag::strip_offsets];
  offsets = {static_cast<std::uint16_t>(14 + (12 * tags.size()))};
  std::string file = "II*\0"s + little_endian(8) + little_endian(tags.size(), 2);
  for (auto [tag, values] : tags) {
    constexpr int short_type = 3;
    file += little_endian(static_cast<int>(tag), 2) + little_endian(short_type, 2) +
            little_endian(values.size());
    values.resize(2);
    file += bytes_of(values);
  }
  return file + little_endian(0) + pixels;
}

std::string exr_file(const std::map<std::string, Numbers>& channels) {
  std::string list;
  std::string row;
  for (const auto& [name, values] : channels) {
    constexpr int float_type = 2;
    list += name + '\0' + bytes_of<int>({float_type, 0, 1, 1});
    row += bytes_of(values);
  }
  const std::string window =
      bytes_of<int>({0, 0, static_cast<int>(channels.begin()->second.size()) - 1, 0});
  const std::string header =
      "v/1\x01" + little_endian(2) + exr_attribute("channels", "chlist", list + '\0') +
      exr_attribute("compression", "compression", "\0"s) +
      exr_attribute("dataWindow", "box2i", window) +
      exr_attribute("displayWindow", "box2i", window) +
      exr_attribute("lineOrder", "lineOrder", "\0"s) +
      exr_attribute("pixelAspectRatio", "float", bytes_of<float>({1})) +
      exr_attribute("screenWindowCenter", "v2f", bytes_of<float>({0, 0})) +
      exr_attribute("screenWindowWidth", "float", bytes_of<float>({1})) + '\0';
  return header + bytes_of<std::uint64_t>({header.size() + 8}) + little_endian(0) +
         little_endian(row.size()) + row;
}

std::string icc_profile(float gamma, std::size_t size) {
  std::string profile(128, '\0');
  profile.replace(8, 16, "\x02\x10\0\0mntrRGB XYZ "s);
  profile.replace(36, 4, "acsp");
  profile.replace(68, 12, big_endian(0xf6d6) + big_endian(0x10000) + big_endian(0xd32d));  // D50
  profile += big_endian(1) + "gTRC" + big_endian(144) + big_endian(14);
  profile += "curv" + big_endian(0) + big_endian(1) + big_endian(std::lround(gamma * 256) << 16);
  // Padding that does not compress, as libpng takes a very short chunk for a damaged one.
  for (std::minstd_rand random; profile.size() < std::max<std::size_t>(size, 400);) {
    profile += big_endian(random());
  }
  return profile.replace(0, 4, big_endian(profile.size()));
}

}  // namespace spindrift::test
