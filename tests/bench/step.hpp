#pragma once

#include <memory>

#include "fft/executor.hpp"

namespace spindrift::bench {

fft::SourceFiles kernel_files();  // Embedded by the build.

/// Defined in cpu_kernels.cpp.
template <InstructionSet Set, class Body>
struct VectorEntry {
  static void run(const fft::cpu::Task& task);
};

/// A for-each that on the CPU takes a vector of cells at a time. See kernels/access.hpp.
template <class Body>
class Step {
 public:
  Step(const Device& device, std::string_view type, std::string_view header)
      : kernel_(device.executor()->make_for_each(
            {{type, header, kernel_files}, fft::cpu::entry_for<VectorEntry, Body>})),
        on_gpu_(device.info().backend == Backend::cuda) {}

  void run(const Body& body, fft::Cell size) const { kernel_->run(&body, size); }

  /// For a body that takes all rows as one too, which suits a GPU. The CPU's threads share rows.
  void run_packed(const Body& body, fft::Cell size) const {
    run(body, on_gpu_ ? fft::Cell{size.x * size.y, 1, size.z} : size);
  }

 private:
  std::unique_ptr<fft::Kernel> kernel_;
  bool on_gpu_;
};

}  // namespace spindrift::bench
