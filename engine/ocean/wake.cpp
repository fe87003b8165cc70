#include "spindrift/wake.hpp"

#include "engine/ocean/sources.hpp"
#include "engine/ocean/wake_parts.hpp"
#include "spindrift/error.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift {
namespace {

void require_valid(const WakeSettings& settings) {
  require_in_range("side", settings.side, limits::wake_side, "m");
  require_in_range("lifetime", settings.lifetime, limits::wake_lifetime, "s");
  // These two have a sea's limits.
  validate(SeaSettings{.depth = settings.depth, .resolution = settings.resolution});
}

void require_valid(const Hull& hull) {
  ocean::require_place(hull.place);
  require_in_range("a hull's heading", hull.heading, {-1e9, 1e9}, "degrees");
  require_in_range("a hull's velocity_x", hull.velocity_x, limits::hull_speed, "m/s");
  require_in_range("a hull's velocity_z", hull.velocity_z, limits::hull_speed, "m/s");
  require_in_range("a hull's length", hull.length, limits::hull_size, "m");
  require_in_range("a hull's beam", hull.beam, limits::hull_size, "m");
  require_in_range("a hull's draught", hull.draught, limits::hull_draught, "m");
  require_in_range("a hull's foam", hull.foam, {0, 1});
}

}  // namespace

Wake::Wake(const Device& device, const WakeSettings& settings) : parts_(std::make_unique<Parts>()) {
  require_valid(settings);
  parts_->shared = std::make_shared<ocean::SharedWake>(device, settings);
}

Wake::Wake(const Engine& engine, const WakeSettings& settings) : Wake(engine.device(), settings) {
  const gl::Layout layout{.planes = 1,
                          .size = settings.resolution,
                          .layers = 1,
                          .texture = true,
                          .half = false,
                          .mipmaps = true};
  gl::Outlet& outlet = parts_->outlet.emplace(
      engine, layout, Sharing::mapped,
      [&solver = parts_->shared->solver](std::span<const fft::Sink> sinks) {
        solver.store(sinks[0]);
      },
      parts_->halve.emplace(engine.device(), ocean::sources::halve),
      gl::StageNames{"wake mips", "wake download", "wake upload"});
  outlet.prepare(1);
  outlet.publish();
}

Wake::Wake(Wake&&) noexcept = default;
Wake& Wake::operator=(Wake&&) noexcept = default;
Wake::~Wake() = default;

void Wake::splash(Place place, double radius, double height) {
  ocean::require_place(place);
  require_in_range("a splash's radius", radius, limits::hull_size, "m");
  require_in_range("a splash's height", height, limits::hull_draught, "m");
  const std::scoped_lock lock(parts_->shared->mutex);
  parts_->shared->solver.splash(place, radius, height);
}

void Wake::advance(double step, Place centre, std::span<const Hull> hulls) {
  require_in_range("a wake's step", step, limits::wake_step, "s");
  require_in_range("the number of hulls", static_cast<double>(hulls.size()), {0, limits::hulls});
  ocean::require_place(centre);
  for (const Hull& hull : hulls) {
    require_valid(hull);
  }
  const std::scoped_lock lock(parts_->shared->mutex);
  parts_->shared->solver.advance(step, centre, hulls);
  if (std::optional<gl::Outlet>& outlet = parts_->outlet) {
    outlet->prepare(1);
  }
}

void Wake::publish() {
  std::optional<gl::Outlet>& outlet = parts_->outlet;
  if (!outlet) {
    throw Error(ErrorKind::invalid_input, "This wake has no texture to publish.",
                "Make it with Wake(engine, settings).");
  }
  const std::scoped_lock lock(parts_->shared->mutex);
  outlet->publish();
  parts_->published_centre = parts_->shared->solver.centre();
}

Place Wake::published_centre() const { return parts_->published_centre; }

unsigned Wake::gl_name() const {
  const std::optional<gl::Outlet>& outlet = parts_->outlet;
  return outlet ? outlet->objects().name(0) : 0;
}

const Engine* Wake::engine() const& {
  const std::optional<gl::Outlet>& outlet = parts_->outlet;
  return outlet ? &outlet->engine() : nullptr;
}

Place Wake::centre() const {
  const std::scoped_lock lock(parts_->shared->mutex);
  return parts_->shared->solver.centre();
}

WakeSettings Wake::settings() const { return parts_->shared->solver.settings(); }

std::vector<float> Wake::read() const {
  const ocean::WakeSolver& solver = parts_->shared->solver;
  const int size = solver.settings().resolution;
  std::vector<float> texels(std::size_t{4} * size * size);
  DeviceArray<float> scratch;
  const std::scoped_lock lock(parts_->shared->mutex);
  fft::fill_on_host(solver.device(), std::span(texels), scratch, [&](DeviceView<float> to) {
    solver.store({to.address(), 0, size, size, false});
  });
  return texels;
}

double Wake::energy() const {
  const std::scoped_lock lock(parts_->shared->mutex);
  return parts_->shared->solver.energy();
}

}  // namespace spindrift
