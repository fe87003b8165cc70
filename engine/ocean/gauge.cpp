#include "spindrift/gauge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/ocean/ocean_parts.hpp"
#include "engine/ocean/surveyor.hpp"
#include "engine/ocean/wake_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift {

using ocean::Survey;

static_assert(sizeof(Water) == sizeof(Survey::Answer) && sizeof(Place) == sizeof(Survey::Place));

namespace {

void require_above_bed(double y, const SeaSettings& settings) {
  if (settings.depth && y < -*settings.depth) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("y cannot be {}: that is under the bed, at a depth of {} m.", y,
                            *settings.depth),
                fmt::format("Give {} or more; y is up from the mean level.", -*settings.depth));
  }
}

}  // namespace

/// Room for answers, then for as many places and elevations.
struct Reading::Slot {
  std::unique_ptr<fft::Staging> staging;
  std::size_t capacity;
  bool taken = true;

  [[nodiscard]] std::size_t places_offset() const { return capacity * sizeof(Water); }
  [[nodiscard]] std::size_t elevations_offset() const {
    return places_offset() + capacity * sizeof(Place);
  }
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
        Slot{device.executor()->make_staging(
                 capacity * (sizeof(Water) + sizeof(Place) + sizeof(float)), "answers"),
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

Reading::Slot* Reading::slot() const {
  if (!slot_.get_deleter().pool) {
    detail::refuse_moved_from("Reading");
  }
  return slot_.get();
}

bool Reading::ready() const { return slot() == nullptr || slot_->staging->arrived(); }

std::span<const Water> Reading::water() const& {
  if (slot() == nullptr) {
    return {};
  }
  return {reinterpret_cast<const Water*>(slot_->staging->receive()), count_};
}

std::deque<Water> Reading::water() const&& {
  const std::span<const Water> answers = water();
  return {answers.begin(), answers.end()};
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

  /// A slot for the places of a question, and for its answers.
  [[nodiscard]] Reading new_reading(std::size_t count, double seconds) const {
    require_in_range("time", seconds, limits::time, "s");
    require_in_range("the number of places", static_cast<double>(count), {0, limits::places});
    return {pool, count, seconds};
  }

  /// Answers for the places in the reading's slot. With `lowest`, it has their elevations too.
  void answer(const Reading& reading, std::optional<double> lowest) {
    const Reading::Slot& slot = *reading.slot_;
    fft::Staging& staging = *slot.staging;
    Survey survey{};
    survey.places =
        reinterpret_cast<const Survey::Place*>(staging.address() + slot.places_offset());
    survey.answers = reinterpret_cast<Survey::Answer*>(staging.address());
    survey.count = static_cast<int>(reading.count_);

    const std::scoped_lock lock(mutex);
    follow_ocean();
    if (lowest) {
      require_above_bed(*lowest, surveyor->simulation().settings());
      staging.fetch(slot.elevations_offset(), reading.count_ * sizeof(float));
    }
    staging.fetch(slot.places_offset(), reading.count_ * sizeof(Place));
    {
      const fft::StageScope stage(*device.executor(), "queries");
      surveyor->move_to(reading.seconds());
      run_with_wake(survey);
      if (lowest) {
        surveyor->descend(
            survey, reinterpret_cast<const float*>(staging.address() + slot.elevations_offset()));
      }
    }
    staging.send(reading.count_ * sizeof(Water));
  }

  void run_with_wake(Survey survey) const {
    const std::shared_ptr<ocean::SharedWake> alive = wake.lock();
    std::unique_lock<std::mutex> wake_lock;
    if (alive) {
      wake_lock = std::unique_lock(alive->mutex);
      survey.wake = alive->solver.surface_with_motion();
      survey.wake_centre = {alive->solver.centre().x, alive->solver.centre().z};
    }
    surveyor->run(survey);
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
  Reading reading = parts_->new_reading(places.size(), seconds);
  std::ranges::for_each(places, ocean::require_place);
  if (!places.empty()) {
    const Reading::Slot& slot = *reading.slot_;
    std::ranges::copy(std::as_bytes(places), slot.staging->host() + slot.places_offset());
    parts_->answer(reading, std::nullopt);
  }
  return reading;
}

Reading Gauge::ask_within(std::span<const WaterPoint> points, double seconds) {
  Reading reading = parts_->new_reading(points.size(), seconds);
  if (!points.empty()) {
    const Reading::Slot& slot = *reading.slot_;
    auto* place = reinterpret_cast<Place*>(slot.staging->host() + slot.places_offset());
    auto* elevation = reinterpret_cast<float*>(slot.staging->host() + slot.elevations_offset());
    for (const WaterPoint& point : points) {
      ocean::require_place({point.x, point.z});
      require_in_range("y", point.y, limits::place, "m");
      *place++ = {point.x, point.z};
      *elevation++ = static_cast<float>(point.y);
    }
    parts_->answer(reading, std::ranges::min(points, {}, &WaterPoint::y).y);
  }
  return reading;
}

}  // namespace spindrift
