#pragma once

#include <memory>

#include "fft/executor.hpp"

namespace spindrift::fft::cuda {

/// A transform that takes only pointers to whole complex numbers. If it goes from complex to real,
/// it may overwrite its input.
class CoreTransform : public Transform {
 public:
  /// Whether it applies the problem's scale.
  [[nodiscard]] virtual bool scales() const = 0;
};

/// What is left of a problem for its core: real arrays have no gaps there.
Problem core_of(const Problem& problem);

/// The core where it is safe, and a copy through memory of our own on each side where it is not:
/// for a pointer that it finds misaligned, for real arrays with gaps, and for the input of a
/// complex-to-real transform.
std::unique_ptr<Transform> staged(const std::shared_ptr<Executor>& executor, const Problem& problem,
                                  std::unique_ptr<CoreTransform> core);

}  // namespace spindrift::fft::cuda
