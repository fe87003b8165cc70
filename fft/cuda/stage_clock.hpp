#pragma once

#include <array>
#include <mutex>
#include <string_view>

#include "fft/cuda/stream.hpp"

namespace spindrift::fft::cuda {

/// Times stages with a ring of event pairs, each read only once the GPU has passed it.
class StageClock {
 public:
  StageClock(const Stream& stream, Timings& timings);

  /// Gives the ticket for end(). If the GPU is a whole ring behind, the stage goes untimed.
  int begin(std::string_view name);
  void end(int ticket) noexcept;
  /// Hands finished stages to the timings.
  void collect();

 private:
  static constexpr int ring_size = 64;
  static constexpr int untimed = ring_size;

  struct Lap {
    Event start;
    Event stop;
    std::string_view name;
    bool ended = false;
  };

  const Stream& stream_;
  Timings& timings_;
  std::mutex mutex_;
  std::array<Lap, ring_size> laps_;
  int oldest_ = 0;
  int pending_ = 0;
};

}  // namespace spindrift::fft::cuda
