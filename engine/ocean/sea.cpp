#include "spindrift/sea.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>

#include "engine/ocean/sea_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

std::size_t plane_floats(const ocean::Simulation& simulation) {
  return std::size_t{4} * simulation.cascades() * simulation.size() * simulation.size();
}

void require_room(const ocean::Simulation& simulation, std::size_t floats) {
  if (floats != 2 * plane_floats(simulation)) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("The fields are {} floats, and room for {} was given.",
                            2 * plane_floats(simulation), floats),
                "Make it Sea::field_count() long.");
  }
}

void simulate(ocean::Simulation& simulation, double seconds, float* fields) {
  const int size = simulation.size();
  simulation.begin_frame(seconds);
  simulation.finish_frame(
      std::array{fft::Sink{fields, 0, size, size, false},
                 fft::Sink{fields + plane_floats(simulation), 0, size, size, false}});
}

}  // namespace

Sea::Sea(const Device& device, const SeaSettings& settings) : parts_(std::make_unique<Parts>()) {
  validate(settings);
  parts_->simulation = std::make_unique<ocean::Simulation>(device, settings);
}

Sea::Sea(Sea&&) noexcept = default;
Sea& Sea::operator=(Sea&&) noexcept = default;
Sea::~Sea() = default;

SeaSettings Sea::settings() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->simulation->settings();
}

void Sea::change(const SeaSettings& settings) {
  validate(settings);
  const std::scoped_lock lock(parts_->mutex);
  if (parts_->simulation->has_grid_for(settings)) {
    parts_->simulation->retune(settings);
    return;
  }
  parts_->simulation = std::make_unique<ocean::Simulation>(parts_->simulation->device(), settings);
  parts_->scratch = {};
}

std::size_t Sea::field_count() const {
  const std::scoped_lock lock(parts_->mutex);
  return 2 * plane_floats(*parts_->simulation);
}

void Sea::read(double seconds, std::span<float> fields) {
  const std::scoped_lock lock(parts_->mutex);
  ocean::Simulation& simulation = *parts_->simulation;
  require_room(simulation, fields.size());
  fft::fill_on_host(simulation.device(), fields, parts_->scratch,
                    [&](DeviceView<float> to) { simulate(simulation, seconds, to.address()); });
}

void Sea::write(double seconds, DeviceView<float> fields) {
  const std::scoped_lock lock(parts_->mutex);
  require_room(*parts_->simulation, fields.size());
  if (reinterpret_cast<std::uintptr_t>(fields.address()) % alignof(fft::Texel<float>) != 0) {
    throw Error(ErrorKind::invalid_input, "The fields do not start at a multiple of 16 bytes.",
                "Start the view at a whole texel.");
  }
  parts_->simulation->device().executor()->require_own(detail::bytes_of(fields));
  simulate(*parts_->simulation, seconds, fields.address());
}

std::vector<std::complex<float>> Sea::amplitudes() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->simulation->amplitudes();
}

double Sea::resolved_height() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->simulation->resolved_height();
}

}  // namespace spindrift
