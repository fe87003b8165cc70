#pragma once

#include <set>
#include <vector>

#include "demos/learn/kernels/plain_pass.hpp"
#include "fft/cuda/block_plan.hpp"
#include "fft/kernels/block_map.hpp"

// Follows one block of the GPU's pass_kernel on the host, by the kernel's own maps. What the
// hardware makes of the addresses, in banks and sectors, is a model.

namespace spindrift::learn {

inline constexpr int warp_size = 32;
inline constexpr int bank_count = 32;  ///< Each serves one word of four bytes in a turn.
inline constexpr int sector_bytes = 32;

/// A plain pass: all that decides its kernel.
struct PassChoice {
  int length;
  int channels = 1;
  int neighbours = 2;
  bool padded = true;
  Lines lines = Lines::rows;
  Layout layout = Layout::row_by_row;

  [[nodiscard]] fft::PassShape shape() const;
};

/// Those of the device's GPU, or without one, of an H100.
fft::cuda::GpuLimits limits_for(const Device& device);

/// A load or a store: when a stage's values are loaded, or stored.
struct Step {
  int stage;
  fft::Moment moment;
};

/// One thread's part in an instruction of its warp.
struct Lane {
  int lane;
  int line;  ///< In the block.
  int index;
  int word = 0;        ///< In shared memory, the first.
  int turn = 0;        ///< In which shared memory serves it.
  bool waits = false;  ///< For another lane at its bank.
};

/// The work of shared memory.
struct Turns {
  int taken = 0;
  int conflicts = 0;  ///< Those of them that better addresses would save.
};

struct SharedRequest {
  std::vector<Lane> lanes;
  Turns turns;
};

class BlockTrace {
 public:
  BlockTrace(const PassChoice& pass, fft::cuda::BlockPlan plan);
  /// As the planner lays it out.
  BlockTrace(const PassChoice& pass, const fft::cuda::GpuLimits& limits);

  [[nodiscard]] const fft::cuda::BlockPlan& plan() const { return plan_; }
  [[nodiscard]] const std::vector<fft::Stage>& stages() const { return stages_; }
  [[nodiscard]] int threads() const { return plan_.threads * plan_.lines; }
  [[nodiscard]] int warps() const { return (threads() + warp_size - 1) / warp_size; }
  [[nodiscard]] int line_of(int thread) const { return static_cast<int>(map_.line(thread)); }
  /// The thread that computes a butterfly of a line.
  [[nodiscard]] int owner(int stage, int line, int butterfly) const;

  /// The loads or stores that a thread makes in a step, for one part of its values.
  [[nodiscard]] int instructions(Step step) const;
  [[nodiscard]] std::vector<Lane> lanes(Step step, int warp, int instruction) const;

  /// The steps that go through shared memory, in order.
  [[nodiscard]] std::vector<Step> shared_steps() const;
  /// How often an exchange is repeated, until all words of its values are over.
  [[nodiscard]] int trips() const { return 2 * pass_.channels / plan_.exchange_words; }
  /// In the exchange after a stage.
  [[nodiscard]] int barriers(int stage) const;
  [[nodiscard]] SharedRequest shared_request(Step step, int warp, int instruction) const;
  /// Of all warps, instructions and trips.
  [[nodiscard]] Turns turns(Step step) const;

 private:
  PassChoice pass_;
  fft::cuda::BlockPlan plan_;
  fft::BlockMap map_;
  std::vector<fft::Stage> stages_;
};

/// A square array in device memory, as a pass addresses it.
class SquareArray {
 public:
  explicit SquareArray(int side) : side_(side), values_(side * side) {}

  /// In bytes from the array's start.
  [[nodiscard]] int address(Layout layout, Lines lines, int line, int index) const;
  /// The sectors that the lanes of a block touch.
  [[nodiscard]] std::set<int> sectors(const PassChoice& pass, int first_line,
                                      const std::vector<Lane>& lanes) const;

 private:
  int side_;
  mutable std::vector<Complex<float>> values_;  // Only their places are used.
};

}  // namespace spindrift::learn
