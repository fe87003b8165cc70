#include "fft/cuda/stage_clock.hpp"

namespace spindrift::fft::cuda {

StageClock::StageClock(const Stream& stream, Timings& timings)
    : stream_(stream), timings_(timings) {
  for (Lap& lap : laps_) {
    lap.start = {stream.context(), &Driver::event_create, CU_EVENT_DEFAULT};
    lap.stop = {stream.context(), &Driver::event_create, CU_EVENT_DEFAULT};
  }
}

int StageClock::begin(std::string_view name) {
  collect();
  const std::scoped_lock lock(mutex_);
  if (pending_ == ring_size) {
    return untimed;
  }
  const int ticket = (oldest_ + pending_) % ring_size;
  Lap& lap = laps_.at(ticket);
  stream_.context()->call(&Driver::event_record, lap.start.get(), stream_.get());
  lap.name = name;
  lap.ended = false;
  ++pending_;
  return ticket;
}

void StageClock::end(int ticket) noexcept {
  if (ticket != untimed) {
    const std::scoped_lock lock(mutex_);
    stream_.context()->call_quietly(&Driver::event_record, laps_[ticket].stop.get(), stream_.get());
    laps_[ticket].ended = true;
  }
}

void StageClock::collect() {
  const Context& context = *stream_.context();
  const Context::Scope scope(context);
  const std::scoped_lock lock(mutex_);
  while (pending_ > 0 && laps_.at(oldest_).ended) {
    const Lap& lap = laps_.at(oldest_);
    float milliseconds = 0;
    const Result result =
        context.driver().event_elapsed(&milliseconds, lap.start.get(), lap.stop.get());
    if (result.code == CUDA_ERROR_NOT_READY) {
      return;
    }
    oldest_ = (oldest_ + 1) % ring_size;
    --pending_;
    context.check(result);
    timings_.add(lap.name, 1000.0 * milliseconds);
  }
}

}  // namespace spindrift::fft::cuda
