#include "engine/ocean/wake_solver.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/ocean/model.hpp"
#include "engine/ocean/sources.hpp"
#include "fft/together.hpp"

namespace spindrift::ocean {
namespace {

/// Free waves are exact at any step. A hull stands still within one, and so needs short ones.
constexpr double steps_a_second = 30;
constexpr int most_steps = 64;
constexpr double foam_seconds = 12;
constexpr double water_density = 1025;

static_assert(limits::hulls < WakeColumns::most_blobs);

}  // namespace

WakeSolver::WakeSolver(const Device& device, const WakeSettings& settings)
    : device_(device),
      settings_(settings),
      state_(device, fields * cells()),
      outward_(device, 2 * cells()),
      homeward_(device, 2 * cells()),
      rates_(device, 2 * cells()),
      kernels_(fft::made_together<Kernels>(
          [&] {
            return fft::Pass<WakeOut>(device, sources::wake_out, settings.resolution,
                                      settings.resolution);
          },
          [&] {
            return fft::Pass<WakeTurn>(device, sources::wake_turn, settings.resolution,
                                       settings.resolution);
          },
          [&] {
            return fft::Pass<WakeBack>(device, sources::wake_back, settings.resolution,
                                       settings.resolution);
          },
          [&] { return fft::ForEach<StoreWake>(device, sources::store_wake); })) {
  const int size = settings.resolution;
  device.timings().declare("wake");
  device.executor()->clear(state_.address(), state_.view().bytes());
  fft::ForEach<FillWakeTable>(device, sources::fill_wake_table)
      .run({.rates = {rates_.address()},
            .water = {settings.depth.value_or(0)},
            .step = 2 * fft::pi / settings.side,
            .damping = static_cast<float>(1 / settings.lifetime),
            .size = size,
            .lanes = device.executor()->lanes()},
           {size, size, 1});
}

std::size_t WakeSolver::cells() const {
  return std::size_t{1} * settings_.resolution * settings_.resolution;
}

Patch WakeSolver::patch() const {
  const auto texels = [&](double metres) {
    const double sides = metres / settings_.side;
    return static_cast<float>((sides - std::floor(sides)) * settings_.resolution);
  };
  return {settings_.resolution, static_cast<float>(settings_.side / settings_.resolution),
          texels(centre_.x), texels(centre_.z), device_.executor()->lanes()};
}

WakeColumns WakeSolver::columns(Field real, Field imaginary,
                                const DeviceArray<float>& spectrum) const {
  return {patch(), {}, 0, field(real), field(imaginary), {spectrum.address()}};
}

/// One that is too narrow for the grid is widened, and keeps its volume.
Blob WakeSolver::blob(Place place, double length, double beam, double height) const {
  const double narrowest = 5 * settings_.side / settings_.resolution;
  const double wide_length = std::max(length, narrowest);
  const double wide_beam = std::max(beam, narrowest);
  return {.x = static_cast<float>(place.x - centre_.x),
          .z = static_cast<float>(place.z - centre_.z),
          .heading = {1, 0},
          .over_length = static_cast<float>(2 / wide_length),
          .over_beam = static_cast<float>(2 / wide_beam),
          .reach = static_cast<float>(std::max(wide_length, wide_beam) / 2),
          .height = static_cast<float>(height * length / wide_length * beam / wide_beam),
          .rim = 0,
          .foam = 0};
}

void WakeSolver::splash(Place place, double radius, double height) {
  splashes_.push_back({place, radius, height});
}

void WakeSolver::advance(double seconds, Place centre, std::span<const Hull> hulls) {
  const fft::StageScope stage(*device_.executor(), "wake");
  if (seconds == 0 && centre == centre_ && splashes_.empty()) {
    return;
  }
  while (splashes_.size() + hulls.size() > WakeColumns::most_blobs) {
    step(0, centre, {}, 0);
  }
  const int steps =
      std::clamp(static_cast<int>(std::ceil(seconds * steps_a_second - 1e-6)), 1, most_steps);
  // A splash or a jump is for where the patch ends, which on the way there might wipe it.
  const bool glides =
      splashes_.empty() && std::hypot(centre.x - centre_.x, centre.z - centre_.z) < settings_.side;
  const Place start = glides ? centre_ : centre;
  for (int done = 1; done <= steps; ++done) {
    const double part = static_cast<double>(done) / steps;
    step(seconds / steps, {std::lerp(start.x, centre.x, part), std::lerp(start.z, centre.z, part)},
         hulls, seconds * (1 - part));
  }
}

void WakeSolver::step(double seconds, Place centre, std::span<const Hull> hulls, double ahead) {
  const Complex<float> shift{static_cast<float>((centre.x - centre_.x) / settings_.side),
                             static_cast<float>((centre.z - centre_.z) / settings_.side)};
  centre_ = centre;
  motion_is_known_ = false;

  WakeColumns with_hulls = columns(heights, psi, homeward_);
  const double early = ahead + seconds / 2;
  for (const Hull& hull : hulls) {
    Blob& pressed = with_hulls.blobs[with_hulls.blob_count++];
    pressed = blob({hull.place.x - early * hull.velocity_x, hull.place.z - early * hull.velocity_z},
                   hull.length, hull.beam, hull.draught);
    pressed.heading = heading_of(hull.heading);
    pressed.foam = static_cast<float>(hull.foam);
  }

  // The longest waves cross the sponge in a few of sqrt(side / g).
  const double absorption = 14 * std::sqrt(gravity / settings_.side) * seconds;
  const WakeBack back{with_hulls, shift, static_cast<float>(absorption), field(foam),
                      static_cast<float>(seconds / foam_seconds)};
  WakeOut out{with_hulls, shift, 1};
  out.spectrum = {outward_.address()};
  for (; !splashes_.empty() && out.blob_count < WakeColumns::most_blobs; splashes_.pop_back()) {
    const Splash& splash = splashes_.back();
    Blob& raised = out.blobs[out.blob_count++];
    raised = blob(splash.place, 2 * splash.radius, 2 * splash.radius, splash.height);
    raised.rim = 4;
  }
  run(out, seconds, false, back);
}

void WakeSolver::run(const WakeOut& out, double seconds, bool finds_motion,
                     const WakeBack& back) const {
  const int size = settings_.resolution;
  kernels_.out.run(out, size, 1);
  kernels_.turn.run({out.spectrum,
                     back.spectrum,
                     {rates_.address()},
                     size,
                     static_cast<float>(seconds),
                     finds_motion},
                    size, 1);
  kernels_.back.run(back, size, 1);
}

WakeSurface WakeSolver::surface() const {
  return {patch(), field(heights), field(foam), field(rise), field(potential)};
}

WakeSurface WakeSolver::surface_with_motion() {
  if (!motion_is_known_) {
    run({columns(heights, psi, outward_), {}, 0}, 0, true,
        {columns(rise, potential, homeward_), {}, 0, nullptr, 0});
    motion_is_known_ = true;
  }
  return surface();
}

void WakeSolver::store(const fft::Sink& sink) const {
  kernels_.store.run({surface(), sink}, {sink.width, sink.height, 1});
}

double WakeSolver::energy() const {
  std::vector<float> state(2 * cells());
  download(device_, state_.view().subview(0, state.size()), std::span(state));
  const double squares = std::transform_reduce(state.begin(), state.end(), 0.0, std::plus(),
                                               [](double value) { return value * value; });
  return water_density * gravity / 2 * squares * std::pow(settings_.side / settings_.resolution, 2);
}

}  // namespace spindrift::ocean
