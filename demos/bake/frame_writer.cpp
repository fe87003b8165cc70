#include "demos/bake/frame_writer.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace spindrift::demo {
namespace {

/// A GPU makes frames far faster than one thread stores them, so several are written at once where
/// they are small enough.
std::size_t ring_size(std::size_t frame_bytes) {
  constexpr std::size_t memory_budget = std::size_t{1} << 30;
  const std::size_t cores = std::thread::hardware_concurrency();
  return std::clamp<std::size_t>(std::min(memory_budget / frame_bytes, cores + 1), 2, 8);
}

void collect(std::future<void>& written) {
  if (written.valid()) {
    written.get();
  }
}

}  // namespace

FrameWriter::FrameWriter(const Sea& sea, std::function<void(const Frame&)> write)
    : write_(std::move(write)),
      field_count_(sea.field_count()),
      ring_(ring_size(field_count_ * sizeof(float))) {
  const SeaSettings settings = sea.settings();
  for (Slot& slot : ring_) {
    slot.frame = {.cascades = settings.tiles.size(),
                  .side = static_cast<std::size_t>(settings.resolution)};
  }
}

Frame& FrameWriter::free_frame() {
  auto& [frame, written] = ring_[current_];
  collect(written);
  frame.fields.resize(field_count_);
  frame.foam.resize(frame.texel_count());
  return frame;
}

void FrameWriter::start_writing() {
  Slot& slot = ring_[current_];
  slot.written = std::async(std::launch::async, write_, std::cref(slot.frame));
  current_ = (current_ + 1) % ring_.size();
}

void FrameWriter::finish() {
  for (Slot& slot : ring_) {
    collect(slot.written);
  }
}

}  // namespace spindrift::demo
