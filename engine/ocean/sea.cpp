#include "spindrift/sea.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "engine/ocean/sea_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

void require_room(std::string_view what, std::size_t needed, std::size_t floats, const char* fix) {
  if (floats != needed) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} {} floats, and room for {} was given.", what, needed, floats), fix);
  }
}

void require_fields(const ocean::WholeSea& sea, std::size_t floats) {
  require_room("The fields are", 8 * sea.simulation().cells(), floats,
               "Make it Sea::field_count() long.");
}

fft::Texel<float>* texels_of(DeviceView<float> fields) {
  return reinterpret_cast<fft::Texel<float>*>(fields.address());
}

}  // namespace

Sea::Sea(const Device& device, const SeaSettings& settings) : parts_(std::make_unique<Parts>()) {
  validate(settings);
  parts_->sea = std::make_unique<ocean::WholeSea>(device, settings);
}

Sea::Sea(Sea&&) noexcept = default;
Sea& Sea::operator=(Sea&&) noexcept = default;
Sea::~Sea() = default;

SeaSettings Sea::settings() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->sea->simulation().settings();
}

void Sea::change(const SeaSettings& settings) {
  validate(settings);
  const std::scoped_lock lock(parts_->mutex);
  if (parts_->sea->simulation().has_grid_for(settings)) {
    parts_->sea->retune(settings, ocean::OldFoam::goes);
    return;
  }
  parts_->sea = std::make_unique<ocean::WholeSea>(parts_->sea->simulation().device(), settings);
  parts_->field_scratch = {};
  parts_->foam_scratch = {};
}

std::size_t Sea::field_count() const {
  const std::scoped_lock lock(parts_->mutex);
  return 8 * parts_->sea->simulation().cells();
}

void Sea::read(double seconds, std::span<float> fields) {
  const std::scoped_lock lock(parts_->mutex);
  ocean::WholeSea& sea = *parts_->sea;
  require_fields(sea, fields.size());
  fft::fill_on_host(sea.simulation().device(), fields, parts_->field_scratch,
                    [&](DeviceView<float> to) { sea.simulate(seconds, texels_of(to)); });
}

void Sea::read(double seconds, std::span<float> fields, std::span<float> foam) {
  const std::scoped_lock lock(parts_->mutex);
  ocean::WholeSea& sea = *parts_->sea;
  const Device& device = sea.simulation().device();
  require_fields(sea, fields.size());
  require_room("The foam is", sea.simulation().cells(), foam.size(),
               "Make it an eighth of Sea::field_count() long.");
  sea.advance_foam(seconds);
  fft::fill_on_host(device, fields, parts_->field_scratch, [&](DeviceView<float> to_fields) {
    sea.simulate(seconds, texels_of(to_fields));
    fft::fill_on_host(device, foam, parts_->foam_scratch, [&](DeviceView<float> to_foam) {
      sea.foam().write(to_fields.address(), to_foam.address());
    });
  });
}

void Sea::write(double seconds, DeviceView<float> fields) {
  const std::scoped_lock lock(parts_->mutex);
  require_fields(*parts_->sea, fields.size());
  if (reinterpret_cast<std::uintptr_t>(fields.address()) % alignof(fft::Texel<float>) != 0) {
    throw Error(ErrorKind::invalid_input, "The fields do not start at a multiple of 16 bytes.",
                "Start the view at a whole texel.");
  }
  parts_->sea->simulation().device().executor()->require_own(detail::bytes_of(fields));
  parts_->sea->simulate(seconds, texels_of(fields));
}

std::vector<std::complex<float>> Sea::amplitudes() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->sea->simulation().amplitudes();
}

double Sea::resolved_height() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->sea->simulation().resolved_height();
}

}  // namespace spindrift
