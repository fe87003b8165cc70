#pragma once

#include <memory>

#include "fft/cpu/lines.hpp"
#include "fft/cpu/workers.hpp"
#include "fft/executor.hpp"

namespace spindrift::fft::cpu {

/// What a CPU plan needs of its device.
struct Machine {
  std::shared_ptr<Executor> executor;
  std::shared_ptr<Workers> workers;
  InstructionSet set;
};

/// The planned transforms along one axis. T is float or double.
template <class T>
class Step {
 public:
  virtual ~Step() = default;
  /// Each line may be its own output.
  virtual void run(const T* from, T* to) const = 0;
};

/// Longer lines do not fit a cache as a bundle.
inline constexpr int longest_bundled = 1 << 14;

/// For many short lines: each thread takes a vector's worth at a time. With `twist_order`, the
/// length of a long line, the outputs are turned as its first step needs.
template <class T>
std::unique_ptr<Step<T>> make_bundle_step(const Machine& machine, const Lines& lines,
                                          int twist_order = 0);

/// For few or long lines: one at a time, each split among the lanes and the threads.
template <class T>
std::unique_ptr<Step<T>> make_long_step(const Machine& machine, const Lines& lines);

/// Whichever suits the lines.
template <class T>
std::unique_ptr<Step<T>> make_step(const Machine& machine, const Lines& lines) {
  constexpr int shortest_split = 128;
  const bool few = 4 * lines.count() <= lanes_of(machine.set, sizeof(T));
  return lines.length > longest_bundled || (few && lines.length >= shortest_split)
             ? make_long_step<T>(machine, lines)
             : make_bundle_step<T>(machine, lines);
}

/// One complex line without gaps, forward and unscaled.
inline Lines one_line(int length) {
  return {LineKind::complex, length, false, 1, {1, 1, 1}, {2, {}}, {2, {}}};
}

}  // namespace spindrift::fft::cpu
