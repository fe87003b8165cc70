#include "spindrift/gauge.hpp"

#include <algorithm>
#include <bit>
#include <mutex>
#include <vector>

#include "engine/ocean/ocean_parts.hpp"
#include "engine/ocean/surveyor.hpp"
#include "engine/ocean/wake_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift {

using ocean::Survey;

static_assert(sizeof(Water) == sizeof(Survey::Answer) && sizeof(Place) == sizeof(Survey::Place));

/// Room for answers, then for as many places.
struct Reading::Slot {
  std::unique_ptr<fft::Staging> staging;
  std::size_t capacity;
  bool taken = true;

  [[nodiscard]] std::size_t places_offset() const { return capacity * sizeof(Water); }
};

struct Reading::Pool {
  explicit Pool(Device its_device) : device(std::move(its_device)) {}

  /// A slot that was given back early may still be in flight. That does no harm: the device works
  /// in order, and the late answers land before the new ones.
  Slot* take(std::size_t count) {
    const std::scoped_lock lock(mutex);
    Slot* smallest = nullptr;
    for (const std::unique_ptr<Slot>& slot : slots) {
      if (!slot->taken && slot->capacity >= count &&
          (smallest == nullptr || slot->capacity < smallest->capacity)) {
        smallest = slot.get();
      }
    }
    if (smallest != nullptr) {
      smallest->taken = true;
      return smallest;
    }
    const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(count, 256));
    slots.push_back(std::make_unique<Slot>(
        Slot{device.executor()->make_staging(capacity * (sizeof(Water) + sizeof(Place)), "answers"),
             capacity}));
    return slots.back().get();
  }

  Device device;
  std::mutex mutex;
  std::vector<std::unique_ptr<Slot>> slots;
};

void Reading::GiveBack::operator()(Slot* slot) const noexcept {
  const std::scoped_lock lock(pool->mutex);
  slot->taken = false;
}

Reading::Reading(const std::shared_ptr<Pool>& pool, std::size_t count, double seconds)
    : slot_(count > 0 ? pool->take(count) : nullptr, {pool}), count_(count), seconds_(seconds) {}

Reading::Reading(Reading&&) noexcept = default;
Reading& Reading::operator=(Reading&&) noexcept = default;
Reading::~Reading() = default;

bool Reading::ready() const { return !slot_ || slot_->staging->arrived(); }

std::span<const Water> Reading::water() const {
  if (!slot_) {
    return {};
  }
  return {reinterpret_cast<const Water*>(slot_->staging->receive()), count_};
}

struct Gauge::Parts {
  Parts(const Device& its_device, const SeaSettings& settings)
      : device(its_device),
        pool(std::make_shared<Reading::Pool>(its_device)),
        surveyor(std::make_unique<ocean::Surveyor>(its_device, settings)) {
    device.timings().declare("queries");
  }

  void take(const SeaSettings& settings) {
    if (surveyor->simulation().has_grid_for(settings)) {
      surveyor->retune(settings);
    } else {
      surveyor = std::make_unique<ocean::Surveyor>(device, settings);
    }
  }

  void follow_ocean() {
    if (const auto latest = feed ? feed->get() : followed; latest != followed) {
      take(*latest);
      followed = latest;
    }
  }

  Device device;
  std::shared_ptr<Reading::Pool> pool;
  std::mutex mutex;
  std::unique_ptr<ocean::Surveyor> surveyor;
  std::shared_ptr<const ocean::SettingsFeed> feed;
  std::shared_ptr<const SeaSettings> followed;
  std::weak_ptr<ocean::SharedWake> wake;
};

Gauge::Gauge(const Device& device, const SeaSettings& settings) {
  validate(settings);
  parts_ = std::make_unique<Parts>(device, settings);
}

Gauge::Gauge(const Ocean& ocean) {
  const std::shared_ptr<const SeaSettings> settings = ocean.parts_->feed->get();
  parts_ = std::make_unique<Parts>(ocean.parts_->engine.device(), *settings);
  parts_->feed = ocean.parts_->feed;
  parts_->followed = settings;
}

Gauge::Gauge(Gauge&&) noexcept = default;
Gauge& Gauge::operator=(Gauge&&) noexcept = default;
Gauge::~Gauge() = default;

void Gauge::change(const SeaSettings& settings) {
  validate(settings);
  const std::scoped_lock lock(parts_->mutex);
  parts_->take(settings);
  parts_->feed.reset();
}

void Gauge::add(const Wake& wake) {
  if (wake.parts_->shared->solver.device().executor() != parts_->device.executor()) {
    throw Error(ErrorKind::invalid_input, "The wake was made on another device than the gauge's.",
                "Make both on the engine's device.");
  }
  const std::scoped_lock lock(parts_->mutex);
  parts_->wake = wake.parts_->shared;
}

Reading Gauge::ask(std::span<const Place> places, double seconds) {
  require_in_range("time", seconds, limits::time, "s");
  require_in_range("the number of places", static_cast<double>(places.size()), {0, limits::places});
  std::ranges::for_each(places, ocean::require_place);
  Reading reading(parts_->pool, places.size(), seconds);
  if (places.empty()) {
    return reading;
  }
  fft::Staging& staging = *reading.slot_->staging;
  const std::size_t offset = reading.slot_->places_offset();
  std::ranges::copy(std::as_bytes(places), staging.host() + offset);
  Survey survey{};
  survey.places = reinterpret_cast<const Survey::Place*>(staging.address() + offset);
  survey.answers = reinterpret_cast<Survey::Answer*>(staging.address());
  survey.count = static_cast<int>(places.size());

  const std::scoped_lock lock(parts_->mutex);
  parts_->follow_ocean();
  staging.fetch(offset, places.size_bytes());
  {
    const fft::StageScope stage(*parts_->device.executor(), "queries");
    parts_->surveyor->move_to(seconds);
    const std::shared_ptr<ocean::SharedWake> wake = parts_->wake.lock();
    std::unique_lock<std::mutex> wake_lock;
    if (wake) {
      wake_lock = std::unique_lock(wake->mutex);
      survey.wake = wake->solver.surface_with_motion();
      survey.wake_centre = {wake->solver.centre().x, wake->solver.centre().z};
    }
    parts_->surveyor->run(survey);
  }
  staging.send(places.size() * sizeof(Water));
  return reading;
}

}  // namespace spindrift
