#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "spindrift/error.hpp"

namespace spindrift {

/// The recent durations of one stage of a frame.
struct StageTiming {
  std::string name;
  double median_us = 0;
  double p99_us = 0;
  std::size_t samples = 0;
};

/// Keeps the latest durations of named stages. Any thread may call any member.
class Timings {
 public:
  /// How many durations a stage keeps.
  static constexpr std::size_t window = 512;

  /// Makes room for a stage, so that add() never allocates for it, and fixes its place in the list.
  void declare(std::string_view stage);
  void add(std::string_view stage, double microseconds);
  /// Forgets all durations, as after a change of size.
  void clear();
  /// The stages that have durations, in the order of their first mention.
  [[nodiscard]] std::vector<StageTiming> summary() const;

 private:
  struct Stage {
    std::string name;
    std::array<float, window> ring{};
    std::size_t added = 0;
  };
  Stage& find(std::string_view name);

  mutable std::mutex mutex_;
  std::vector<Stage> stages_;
};

}  // namespace spindrift
