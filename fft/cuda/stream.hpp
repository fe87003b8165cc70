#pragma once

#include "fft/cuda/context.hpp"

namespace spindrift::fft::cuda {

/// The stream that a device works on: its own, or the host's.
class Stream {
 public:
  Stream(std::shared_ptr<const Context> context, CUstream adopted);

  [[nodiscard]] CUstream get() const { return handle_; }
  [[nodiscard]] const std::shared_ptr<const Context>& context() const { return context_; }

  void wait() const;
  /// For destructors: what they free may still be in use by queued work.
  void wait_quietly() const noexcept;

 private:
  std::shared_ptr<const Context> context_;
  Owned<CUstream, &Driver::stream_destroy> own_;
  CUstream handle_;
};

}  // namespace spindrift::fft::cuda
