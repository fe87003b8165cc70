#include "demos/bake/frame_writer.hpp"

#include <algorithm>
#include <thread>

namespace spindrift::demo {
namespace {

/// One thread writes a few GB a second, far less than a GPU makes, so several frames are written
/// at once where they are small enough.
std::size_t ring_size(std::size_t frame_bytes) {
  constexpr std::size_t memory_budget = std::size_t{1} << 30;
  const std::size_t cores = std::thread::hardware_concurrency();
  return std::clamp<std::size_t>(std::min(memory_budget / frame_bytes, cores + 1), 2, 8);
}

/// Joins the two planes of Sea::read() into texels of baked_channels, in pieces that stay in cache.
void write_frame(const std::filesystem::path& path, const io::Shape& shape,
                 std::span<const float> fields) {
  using Texel = std::array<float, baked_channels.size()>;
  constexpr std::size_t piece = 8192;
  const std::size_t texels = fields.size() / 8;

  io::NpyWriter file(path, io::number_type<float>, shape);
  std::vector<Texel> joined;
  for (std::size_t first = 0; first < texels; first += piece) {
    joined.resize(std::min(piece, texels - first));
    for (std::size_t i = 0; i < joined.size(); ++i) {
      const float* moved = &fields[4 * (first + i)];
      const float* slope = moved + (4 * texels);
      joined[i] = {moved[0], moved[1], moved[2], slope[0], slope[1],
                   slope[2], slope[3], moved[3], 0};
    }
    file.append(std::as_bytes(std::span(joined)));
  }
  file.commit();
}

void collect(std::future<void>& written) {
  if (written.valid()) {
    written.get();
  }
}

}  // namespace

FrameWriter::FrameWriter(const SeaSettings& settings, std::size_t field_count)
    : shape_{settings.tiles.size(), static_cast<std::size_t>(settings.resolution),
             static_cast<std::size_t>(settings.resolution), baked_channels.size()},
      field_count_(field_count),
      ring_(ring_size(field_count * sizeof(float))) {}

std::span<float> FrameWriter::free_fields() {
  Slot& slot = ring_[current_];
  collect(slot.written);
  slot.fields.resize(field_count_);
  return slot.fields;
}

void FrameWriter::start_writing(const std::filesystem::path& path) {
  Slot& slot = ring_[current_];
  slot.written = std::async(std::launch::async, write_frame, path, shape_,
                            std::span<const float>(slot.fields));
  current_ = (current_ + 1) % ring_.size();
}

void FrameWriter::finish() {
  for (Slot& slot : ring_) {
    collect(slot.written);
  }
}

}  // namespace spindrift::demo
