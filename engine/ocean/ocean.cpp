#include "spindrift/ocean.hpp"

#include <utility>

#include "engine/ocean/ocean_parts.hpp"
#include "engine/ocean/sea_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace ocean {

Display::Display(const Engine& engine, std::unique_ptr<WholeSea> sea, const OceanOutput& output,
                 double seconds)
    : sea_(std::move(sea)),
      settings_(std::make_shared<const SeaSettings>(sea_->simulation().settings())),
      outlet_(
          engine,
          {.planes = 3,
           .size = sea_->simulation().size(),
           .layers = sea_->simulation().cascades(),
           .texture = output.storage == Storage::texture,
           .half = output.precision == Precision::float16,
           .mipmaps = output.mipmaps,
           .ends_with_pairs = true,
           .lent = output.gl_names},
          output.sharing,
          [&sea = *sea_](std::span<const fft::Sink> sinks) { sea.finish_frame(sinks); },
          sea_->halve()) {
  // The objects never hold anything but a sea, and what a first frame sets up is set up here.
  compute(seconds);
  publish();
}

void Display::retune(const SeaSettings& settings) {
  sea_->retune(settings, OldFoam::fades);
  settings_ = std::make_shared<const SeaSettings>(sea_->simulation().settings());
}

void Display::compute(double seconds) {
  const bool new_foam = sea_->advance_foam(seconds);
  sea_->begin_frame(seconds);
  outlet_.prepare(new_foam ? 3 : 2);
  computed_ = {seconds, sea_->foam().blend(), settings_};
}

void Display::publish() {
  outlet_.publish();
  published_ = computed_;
}

}  // namespace ocean

using ocean::Display;

Ocean::Ocean(const Engine& engine, const SeaSettings& settings, const OceanOutput& output)
    : Ocean(engine, Sea(engine.device(), settings), output) {}

Ocean::Ocean(const Engine& engine, Sea sea, const OceanOutput& output)
    : parts_(std::make_unique<Parts>(engine, output)) {
  std::unique_ptr<ocean::WholeSea>& whole = sea.parts_->sea;
  if (whole->simulation().device().executor() != engine.device().executor()) {
    throw Error(ErrorKind::invalid_input, "The sea was made on another device than the engine's.",
                "Make it with Sea(engine.device(), settings).");
  }
  parts_->display = std::make_unique<Display>(engine, std::move(whole), output, 0);
  parts_->feed->set(parts_->display->settings());
}

Ocean::Ocean(Ocean&&) noexcept = default;
Ocean& Ocean::operator=(Ocean&&) noexcept = default;
Ocean::~Ocean() = default;

void Ocean::update(double seconds) {
  parts_->engine.require_context();
  compute(seconds);
  publish();
}

void Ocean::compute(double seconds) {
  const std::scoped_lock lock(parts_->mutex);
  parts_->display->compute(seconds);
}

void Ocean::publish() {
  const std::scoped_lock lock(parts_->mutex);
  parts_->display->publish();
}

// From the feed, so that it does not wait for a worker's compute().
SeaSettings Ocean::settings() const { return *parts_->feed->get(); }

void Ocean::change(const SeaSettings& settings) {
  parts_->engine.require_context();
  validate(settings);
  const std::scoped_lock lock(parts_->mutex);
  if (parts_->display->sea().simulation().has_grid_for(settings)) {
    parts_->display->retune(settings);
  } else {
    parts_->display = std::make_unique<Display>(
        parts_->engine, std::make_unique<ocean::WholeSea>(parts_->engine.device(), settings),
        parts_->output, parts_->display->computed().seconds);
  }
  parts_->feed->set(parts_->display->settings());
}

const SeaSettings& Ocean::published_settings() const& {
  return *parts_->display->published().settings;
}

double Ocean::seconds() const { return parts_->display->published().seconds; }

float Ocean::foam_blend() const { return parts_->display->published().foam_blend; }

double Ocean::resolved_height() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->display->sea().simulation().resolved_height();
}

const Engine& Ocean::engine() const& { return parts_->engine; }

unsigned Ocean::gl_name(Plane plane) const {
  return parts_->display->outlet().objects().name(static_cast<int>(plane));
}

OceanOutput Ocean::output() const { return parts_->output; }

std::size_t Ocean::gl_bytes() const { return parts_->display->outlet().objects().layout().bytes(); }

Sharing Ocean::sharing() const { return parts_->display->outlet().route().sharing(); }

std::string Ocean::reason() const { return parts_->display->outlet().route().reason; }

}  // namespace spindrift
