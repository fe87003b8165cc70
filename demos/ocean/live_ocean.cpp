#include "demos/ocean/live_ocean.hpp"

#include <algorithm>
#include <utility>

#include "demos/view/worker.hpp"
#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

bool is_quick_change(const LiveOcean::Wish& from, const LiveOcean::Wish& to) {
  return from.backend == to.backend && from.settings.resolution == to.settings.resolution &&
         from.settings.tiles.size() == to.settings.tiles.size();
}

}  // namespace

LiveOcean::LiveOcean(EngineOptions options, const Engine& engine, const SeaSettings& settings,
                     const OceanOutput& output)
    : options_(std::move(options)),
      output_(output),
      engine_(engine),
      shown_{settings, engine.device().info().backend},
      wish_(shown_) {}

void LiveOcean::request(const Wish& wish) {
  wish_is_new_ = wish_is_new_ || wish != wish_;
  wish_ = wish;
}

void LiveOcean::update(double seconds) {
  try {
    if (build_ && has_finished(build_->sea)) {
      Build build = std::move(*build_);
      build_.reset();
      adopt(std::move(build));
    } else if (!build_ && wish_is_new_) {
      pursue_wish();
    }
    if (ocean_) {
      ocean_->update(seconds);
    }
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::device_lost && shown_.backend == Backend::cuda) {
      leave_lost_device();
    }
    throw;
  }
}

void LiveOcean::adopt(Build build) {
  try {
    Ocean ocean(build.engine, build.sea.get(), output_);
    wave_height_ = ocean.resolved_height();
    ocean_ = std::move(ocean);
  } catch (...) {
    take_back(build.wish);
    throw;
  }
  engine_ = build.engine;
  shown_ = build.wish;
  engine_.device().timings().clear();
}

void LiveOcean::pursue_wish() {
  wish_is_new_ = false;
  try {
    if (ocean_ && is_quick_change(shown_, wish_)) {
      ocean_->change(wish_.settings);
      shown_ = wish_;
      wave_height_ = ocean_->resolved_height();
      return;
    }
    const Engine engine = engine_for(wish_.backend);
    const auto make_sea = [device = engine.device(), settings = wish_.settings] {
      return Sea(device, settings);
    };
    build_ = Build{wish_, engine, std::async(std::launch::async, make_sea)};
  } catch (...) {
    take_back(wish_);
    throw;
  }
}

/// A wish that came after the failed one still gets its turn.
void LiveOcean::take_back(const Wish& failed) {
  if (wish_ == failed) {
    wish_ = shown_;
    wish_is_new_ = false;
  }
}

void LiveOcean::leave_lost_device() {
  build_.reset();
  ocean_.reset();
  lost_cuda_ = true;
  engine_ = engine_for(Backend::cpu);
  wish_.backend = Backend::cpu;
  if (!wish_.settings.amplitudes) {
    wish_.settings.resolution = std::min(wish_.settings.resolution, modest_resolution);
  }
  shown_ = wish_;
  wish_is_new_ = true;
}

Engine LiveOcean::engine_for(Backend backend) const {
  if (backend == engine_.device().info().backend) {
    return engine_;
  }
  EngineOptions options = options_;
  options.device.backend = backend;
  return Engine(options);
}

}  // namespace spindrift::demo
