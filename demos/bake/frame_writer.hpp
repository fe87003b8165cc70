#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <vector>

#include "demos/bake/frame_files.hpp"
#include "spindrift/sea.hpp"

namespace spindrift::demo {

/// Writes frames on other threads, from a ring of buffers, while the next ones are simulated.
/// A write that failed throws from a later free_frame() or from finish().
class FrameWriter {
 public:
  FrameWriter(const Sea& sea, std::function<void(const Frame&)> write);

  /// Room for Sea::read(). Waits while every buffer is being written.
  Frame& free_frame();
  /// Hands over the frame that free_frame() gave last.
  void start_writing();
  void finish();

 private:
  struct Slot {
    Frame frame;
    std::future<void> written;  // After the frame: its destructor waits for the thread.
  };

  std::function<void(const Frame&)> write_;
  std::size_t field_count_;
  std::vector<Slot> ring_;
  std::size_t current_ = 0;
};

}  // namespace spindrift::demo
