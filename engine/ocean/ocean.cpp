#include "spindrift/ocean.hpp"

#include <utility>

#include "engine/gl/outlet.hpp"
#include "engine/ocean/sea_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

/// A simulation and the OpenGL objects of its size, which are only ever replaced together.
class Display {
 public:
  Display(const Engine& engine, std::unique_ptr<ocean::Simulation> simulation,
          const OceanOutput& output, double seconds)
      : simulation_(std::move(simulation)),
        outlet_(
            engine,
            {.planes = 2,
             .size = simulation_->size(),
             .layers = simulation_->cascades(),
             .texture = output.storage == Storage::texture,
             .half = output.precision == Precision::float16,
             .mipmaps = output.mipmaps},
            output.sharing,
            [&sea = *simulation_](std::span<const fft::Sink> sinks) {
              sea.finish_frame(sinks.first<2>());
            },
            simulation_->halve()) {
    // The objects never hold anything but a sea, and what a first frame sets up is set up here.
    compute(seconds);
    outlet_.publish();
  }

  void compute(double seconds) {
    simulation_->begin_frame(seconds);
    outlet_.prepare();
    seconds_ = seconds;
  }

  [[nodiscard]] double seconds() const { return seconds_; }
  ocean::Simulation& simulation() { return *simulation_; }
  gl::Outlet& outlet() { return outlet_; }

 private:
  std::unique_ptr<ocean::Simulation> simulation_;
  gl::Outlet outlet_;
  double seconds_ = 0;
};

}  // namespace

struct Ocean::Parts {
  Parts(Engine its_engine, const OceanOutput& its_output)
      : engine(std::move(its_engine)), output(its_output) {}

  Engine engine;
  OceanOutput output;
  std::mutex mutex;
  std::unique_ptr<Display> display;
};

Ocean::Ocean(const Engine& engine, const SeaSettings& settings, const OceanOutput& output)
    : Ocean(engine, Sea(engine.device(), settings), output) {}

Ocean::Ocean(const Engine& engine, Sea sea, const OceanOutput& output)
    : parts_(std::make_unique<Parts>(engine, output)) {
  std::unique_ptr<ocean::Simulation>& simulation = sea.parts_->simulation;
  if (simulation->device().executor() != engine.device().executor()) {
    throw Error(ErrorKind::invalid_input, "The sea was made on another device than the engine's.",
                "Make it with Sea(engine.device(), settings).");
  }
  parts_->display = std::make_unique<Display>(engine, std::move(simulation), output, 0);
}

Ocean::Ocean(Ocean&&) noexcept = default;
Ocean& Ocean::operator=(Ocean&&) noexcept = default;
Ocean::~Ocean() = default;

void Ocean::update(double seconds) {
  compute(seconds);
  publish();
}

void Ocean::compute(double seconds) {
  const std::scoped_lock lock(parts_->mutex);
  parts_->display->compute(seconds);
}

void Ocean::publish() {
  const std::scoped_lock lock(parts_->mutex);
  parts_->display->outlet().publish();
}

SeaSettings Ocean::settings() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->display->simulation().settings();
}

void Ocean::change(const SeaSettings& settings) {
  validate(settings);
  const std::scoped_lock lock(parts_->mutex);
  if (parts_->display->simulation().has_grid_for(settings)) {
    parts_->display->simulation().retune(settings);
    return;
  }
  parts_->display = std::make_unique<Display>(
      parts_->engine, std::make_unique<ocean::Simulation>(parts_->engine.device(), settings),
      parts_->output, parts_->display->seconds());
}

double Ocean::resolved_height() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->display->simulation().resolved_height();
}

unsigned Ocean::gl_name(Plane plane) const {
  return parts_->display->outlet().objects().name(static_cast<int>(plane));
}

std::size_t Ocean::gl_bytes() const { return parts_->display->outlet().objects().layout().bytes(); }

Sharing Ocean::sharing() const { return parts_->display->outlet().route().sharing(); }

std::string Ocean::reason() const { return parts_->display->outlet().route().reason; }

}  // namespace spindrift
