#include "spindrift/filter.hpp"

#include <mutex>
#include <utility>

#include "engine/filter/ends.hpp"
#include "engine/filter/pipeline.hpp"
#include "engine/filter/spectrum_picture.hpp"

namespace spindrift {

using namespace filter;

class Filter::Parts {
 public:
  Parts(const Device& device, const Engine* engine, const FilterOptions& options,
        const FilterSettings& settings)
      : ends_(device, engine, options),
        canvas_(canvas_for(device, options)),
        counters_(device, counter_count) {
    if (options.spectrum) {
      spectrum_.emplace(canvas_);
    }
    pipeline_ = make_pipeline(settings);
    device.timings().declare("copy in");
    device.timings().declare("copy out");
  }

  [[nodiscard]] const gl::Route& route() const { return ends_.route(); }

  void run(const Ends::Memories& memories) {
    const std::scoped_lock lock(mutex_);
    ends_.with_pictures(memories, [&](const Ends::Pictures& pictures) {
      if (spectrum_) {  // First, since the output may be the input.
        spectrum_->draw(pictures[input_end], pictures[spectrum_end]);
      }
      pipeline_->run(pictures[input_end], pictures[output_end], next_counter());
    });
  }

  [[nodiscard]] FilterSettings settings() const {
    const std::scoped_lock lock(mutex_);
    return pipeline_->settings();
  }

  [[nodiscard]] bool is_ready_for(const FilterSettings& settings) const {
    validate(settings);
    const std::vector<Blueprint> blueprints = blueprints_for(canvas_, settings);
    const std::scoped_lock lock(mutex_);
    return is_ready_for(settings, blueprints);
  }

  void change(const FilterSettings& settings) {
    validate(settings);
    const std::vector<Blueprint> blueprints = blueprints_for(canvas_, settings);
    std::unique_lock lock(mutex_);
    if (is_ready_for(settings, blueprints)) {
      pipeline_->retune(settings);
      return;
    }
    lock.unlock();
    std::unique_ptr<Pipeline> pipeline = make_pipeline(settings);
    lock.lock();
    std::swap(pipeline_, pipeline);
    lock.unlock();  // Freeing the old one waits for the GPU.
  }

  [[nodiscard]] std::uint32_t replaced_pixels() const {
    const std::scoped_lock lock(mutex_);
    unsigned count = 0;
    if (runs_ > 0) {
      download(canvas_.device, counters_.view().subview((runs_ - 1) % counter_count, 1),
               std::span(&count, 1));
    }
    return count;
  }

 private:
  /// Each run takes a fresh counter, so that clearing them is no step of every frame.
  static constexpr std::size_t counter_count = 1024;

  /// With the mutex held.
  [[nodiscard]] bool is_ready_for(const FilterSettings& settings,
                                  const std::vector<Blueprint>& blueprints) const {
    return blueprints == pipeline_->blueprints() &&
           (canvas_.reserved_reach > 0 || settings == pipeline_->settings());
  }

  [[nodiscard]] Canvas canvas_for(const Device& device, const FilterOptions& options) const {
    require_in_range("reserved reach", options.reserved_reach, {0, limits::lens_radius.high},
                     "pixels");
    const PixelFormat& format = ends_.format(input_end);
    return {.device = device,
            .width = options.width,
            .height = options.height,
            .channels = format.alpha == Alpha::ignored ? format.colours() : format.channels,
            .colours = format.colours(),
            .reserved_reach = options.reserved_reach,
            .timed = options.timed};
  }

  [[nodiscard]] std::unique_ptr<Pipeline> make_pipeline(const FilterSettings& settings) const {
    validate(settings);
    return std::make_unique<Pipeline>(canvas_, Codes{ends_.code(input_end), ends_.code(output_end)},
                                      settings);
  }

  unsigned* next_counter() {
    if (runs_ % counter_count == 0) {
      canvas_.device.executor()->clear(counters_.address(), counters_.view().bytes());
    }
    return counters_.address() + runs_++ % counter_count;
  }

  Ends ends_;
  Canvas canvas_;
  DeviceArray<unsigned> counters_;
  std::size_t runs_ = 0;
  std::optional<SpectrumPicture> spectrum_;
  std::unique_ptr<Pipeline> pipeline_;
  mutable std::mutex mutex_;
};

Filter::Filter(const Device& device, const FilterOptions& options, const FilterSettings& settings)
    : parts_(std::make_unique<Parts>(device, nullptr, options, settings)) {}

Filter::Filter(const Engine& engine, const FilterOptions& options, const FilterSettings& settings)
    : parts_(std::make_unique<Parts>(engine.device(), &engine, options, settings)) {}

Filter::Filter(Filter&&) noexcept = default;
Filter& Filter::operator=(Filter&&) noexcept = default;
Filter::~Filter() = default;

void Filter::run(PixelMemory<const std::byte> input, PixelMemory<std::byte> output,
                 PixelMemory<std::byte> spectrum) {
  parts_->run({input.bytes(), output.bytes(), spectrum.bytes()});
}

FilterSettings Filter::settings() const { return parts_->settings(); }

bool Filter::is_ready_for(const FilterSettings& settings) const {
  return parts_->is_ready_for(settings);
}

void Filter::change(const FilterSettings& settings) { parts_->change(settings); }

std::uint32_t Filter::replaced_pixels() const { return parts_->replaced_pixels(); }

Sharing Filter::sharing() const { return parts_->route().sharing(); }

std::string Filter::reason() const { return parts_->route().reason; }

}  // namespace spindrift
