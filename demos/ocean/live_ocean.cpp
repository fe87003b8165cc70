#include "demos/ocean/live_ocean.hpp"

#include <algorithm>
#include <utility>

#include "demos/view/worker.hpp"

namespace spindrift::demo {
namespace {

bool is_quick_change(const LiveOcean::Wish& from, const LiveOcean::Wish& to) {
  return from.backend == to.backend && from.storage == to.storage &&
         from.settings.resolution == to.settings.resolution &&
         cascade_count(from.settings) == cascade_count(to.settings);
}

OceanOutput output_for(Storage storage, const Engine& engine) {
  // Half precision saves a GPU's bandwidth, and costs a software renderer conversions.
  const bool half = storage == Storage::texture && !engine.gl_info().software;
  return {.storage = storage, .precision = half ? Precision::float16 : Precision::float32};
}

/// A finer grid only adds ripples, which nothing that floats would feel.
SeaSettings for_gauge(SeaSettings settings) {
  if (!settings.amplitudes && settings.spectrum != Spectrum::regular) {
    settings.resolution = std::min(settings.resolution, 512);
  }
  return settings;
}

}  // namespace

bool is_modest(const Engine& engine) {
  return engine.device().info().backend == Backend::cpu || engine.gl_info().software;
}

LiveOcean::LiveOcean(EngineOptions options, Engine engine, const Wish& first)
    : options_(std::move(options)), engine_(std::move(engine)), shown_(first), wish_(first) {
  pursue_wish();  // Its kernels compile while the view prepares its shaders.
}

OceanOutput LiveOcean::output() const { return output_for(shown_.storage, engine_); }

std::optional<double> LiveOcean::resolved_height() const {
  return ocean_ && !estimated_at_ ? std::optional(wave_height_) : std::nullopt;
}

void LiveOcean::request(const Wish& wish) {
  wish_is_new_ = wish_is_new_ || wish != wish_;
  wish_ = wish;
}

void LiveOcean::update(double seconds) {
  guard([&] {
    if (build_ && has_finished(build_->parts)) {
      Build build = std::move(*build_);
      build_.reset();
      adopt(std::move(build));
    } else if (!build_ && wish_is_new_) {
      pursue_wish();
    }
    if (!ocean_) {
      return;
    }
    // On the CPU there is nothing to wait for.
    if (estimated_at_ && (shown_.backend == Backend::cpu ||
                          Clock::now() - *estimated_at_ > std::chrono::milliseconds(400))) {
      wave_height_ = ocean_->resolved_height();
      estimated_at_.reset();
    }
    ocean_->update(seconds);
  });
}

void LiveOcean::adopt(Build build) {
  try {
    Built built = build.parts.get();
    Ocean ocean(build.engine, std::move(built.sea), output_for(build.wish.storage, build.engine));
    wave_height_ = ocean.resolved_height();
    ocean_ = std::move(ocean);
    gauge_ = std::move(built.gauge);
  } catch (...) {
    take_back(build.wish);
    throw;
  }
  estimated_at_.reset();
  engine_ = build.engine;
  shown_ = build.wish;
  engine_.device().timings().clear();
}

void LiveOcean::pursue_wish() {
  wish_is_new_ = false;
  try {
    if (ocean_ && is_quick_change(shown_, wish_)) {
      ocean_->change(wish_.settings);
      retune();
      return;
    }
    const Engine engine = engine_for(wish_.backend);
    const auto make_parts = [device = engine.device(), settings = wish_.settings] {
      return Built{Sea(device, settings), std::make_unique<Gauge>(device, for_gauge(settings))};
    };
    build_ = Build{wish_, engine, std::async(std::launch::async, make_parts)};
  } catch (...) {
    take_back(wish_);
    throw;
  }
}

/// After a quick change of the ocean.
void LiveOcean::retune() {
  if (!wish_.settings.amplitudes) {
    // The grids hold about the same share of the spectrum as before.
    const double before = shown_.settings.amplitudes ? 0 : spectrum_height(shown_.settings);
    wave_height_ = spectrum_height(wish_.settings) * (before > 0.01 ? wave_height_ / before : 1);
  }
  estimated_at_ = Clock::now();
  shown_ = wish_;
  gauge_->change(for_gauge(shown_.settings));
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
  gauge_.reset();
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
