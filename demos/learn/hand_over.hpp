#pragma once

#include <future>
#include <optional>
#include <vector>

#include "spindrift/ocean.hpp"

namespace spindrift::learn {

/// In microseconds from the first call.
struct Interval {
  double start;
  double end;
};

/// Two frames of a sea that a worker computes and the GL thread publishes.
struct Timeline {
  struct Call {
    bool on_worker;
    Interval time;
    int pushes;
  };
  std::vector<Call> calls;
  /// When the CUDA context was current, as a third thread saw it.
  std::vector<Interval> pushed;
};

struct HandOverTimes {
  /// Microseconds from update() until both sides are done. Unset where the machine cannot map.
  std::optional<double> mapped;
  double copied = 0;
  Timeline timeline;
};

/// Times a real Ocean, mapped and copied. The seas are made on a worker. Only the GL thread can
/// publish them, so it takes one sample in each frame.
class HandOver {
 public:
  HandOver(const Engine& engine, int resolution);

  /// Call it once a frame until it gives the result.
  std::optional<HandOverTimes> step();

 private:
  Engine engine_;
  std::future<std::vector<Sea>> seas_;
  std::vector<Ocean> oceans_;
  std::vector<std::vector<double>> samples_;
  int frames_ = 0;
};

}  // namespace spindrift::learn
