#include "demos/learn/hand_over.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <chrono>
#include <semaphore>
#include <thread>
#include <utility>

#include "demos/view/worker.hpp"

namespace spindrift::learn {
namespace {

constexpr int samples_of_each = 9;

double now() {
  const auto time = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::micro>(time).count();
}

/// Reads the device's counters as fast as it can.
void watch_context(const std::stop_token& stop, const Device& device, std::vector<Interval>& seen) {
  std::uint64_t pushes = device.state().pushes;
  while (!stop.stop_requested()) {
    const DeviceState state = device.state();
    const double time = now();
    if (std::exchange(pushes, state.pushes) != state.pushes) {
      seen.push_back({time, time});
    } else if (state.pushed_now > 0 && !seen.empty()) {
      seen.back().end = time;
    }
  }
}

Timeline record_timeline(const Device& device, Ocean& ocean) {
  constexpr int warm_frames = 2;  // A thread's first calls to the driver are slow.
  constexpr int frames = warm_frames + 2;
  Timeline timeline;
  const auto call = [&](bool on_worker, const auto& work) {
    const std::uint64_t before = device.state().pushes;
    const double start = now();
    work();
    timeline.calls.push_back(
        {on_worker, {start, now()}, static_cast<int>(device.state().pushes - before)});
  };

  std::jthread watcher;
  if (device.info().backend == Backend::cuda) {
    watcher = std::jthread(watch_context, device, std::ref(timeline.pushed));
  }
  // A fault in either thread is kept for later, so that the other is not left waiting.
  std::binary_semaphore computed(0);
  std::binary_semaphore published(1);
  std::exception_ptr fault;
  const auto take_turns = [&](bool on_worker) {
    for (int frame = 0; frame < frames; ++frame) {
      (on_worker ? published : computed).acquire();
      try {
        call(on_worker, [&] { on_worker ? ocean.compute(frame) : ocean.publish(); });
      } catch (...) {
        fault = std::current_exception();
      }
      (on_worker ? computed : published).release();
    }
  };
  std::jthread worker(take_turns, true);
  take_turns(false);
  worker = {};
  watcher = {};
  if (fault) {
    std::rethrow_exception(fault);
  }

  timeline.calls.erase(timeline.calls.begin(), timeline.calls.begin() + 2 * warm_frames);
  const double zero = timeline.calls.front().time.start;
  std::erase_if(timeline.pushed, [&](Interval time) { return time.start < zero; });
  for (Timeline::Call& made : timeline.calls) {
    made.time = {made.time.start - zero, made.time.end - zero};
  }
  for (Interval& time : timeline.pushed) {
    time = {time.start - zero, time.end - zero};
  }
  return timeline;
}

}  // namespace

HandOver::HandOver(const Engine& engine, int resolution)
    : engine_(engine), seas_(std::async(std::launch::async, [device = engine.device(), resolution] {
        std::vector<Sea> seas;
        seas.reserve(2);
        for (int sea = 0; sea < 2; ++sea) {
          seas.emplace_back(device, SeaSettings{.resolution = resolution, .foam = 0});
        }
        return seas;
      })) {}

std::optional<HandOverTimes> HandOver::step() {
  if (seas_.valid()) {
    if (demo::has_finished(seas_)) {
      for (Sea& sea : seas_.get()) {
        const Sharing sharing = oceans_.empty() ? Sharing::mapped : Sharing::copied;
        oceans_.emplace_back(engine_, std::move(sea),
                             OceanOutput{.mipmaps = false, .sharing = sharing});
      }
      if (oceans_.front().sharing() != Sharing::mapped) {
        oceans_.pop_back();
      }
      samples_.resize(oceans_.size());
    }
    return std::nullopt;
  }

  const std::size_t which = frames_++ % oceans_.size();
  if (samples_[which].size() < samples_of_each) {
    glFinish();
    const double start = now();
    oceans_[which].update(0);
    engine_.device().finish();
    glFinish();
    samples_[which].push_back(now() - start);
    return std::nullopt;
  }

  const auto median = [](std::vector<double>& samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
  };
  return HandOverTimes{
      .mapped = oceans_.size() > 1 ? std::optional(median(samples_.front())) : std::nullopt,
      .copied = median(samples_.back()),
      .timeline = record_timeline(engine_.device(), oceans_.front())};
}

}  // namespace spindrift::learn
