#include "fft/cuda/stream.hpp"

namespace spindrift::fft::cuda {

Stream::Stream(std::shared_ptr<const Context> context, CUstream adopted)
    : context_(std::move(context)), handle_(adopted) {
  if (adopted == nullptr) {
    // It waits for the default stream and is waited for by it, so a host that uses no streams
    // needs no synchronisation around our calls.
    own_ = {context_, &Driver::stream_create, CU_STREAM_DEFAULT};
    handle_ = own_.get();
    return;
  }
  if (adopted == CU_STREAM_PER_THREAD) {
    throw Error(ErrorKind::invalid_input,
                "The per-thread stream is another on each thread, so it cannot keep work in order.",
                "Give a stream from cuStreamCreate, or none.");
  }
  CUcontext owner = nullptr;
  context_->call(&Driver::stream_context, adopted, &owner);
  if (owner != context_->handle()) {
    throw Error(ErrorKind::invalid_input, "The stream belongs to another CUDA context.",
                "Give its context too, in CudaOptions::context.");
  }
}

void Stream::wait() const {
  ++context_->counters().host_waits;
  context_->call(&Driver::stream_wait, handle_);
}

void Stream::wait_quietly() const noexcept {
  ++context_->counters().host_waits;
  context_->call_quietly(&Driver::stream_wait, handle_);
}

}  // namespace spindrift::fft::cuda
