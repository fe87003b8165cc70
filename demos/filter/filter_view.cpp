#include "demos/filter/filter_view.hpp"

#include <fmt/core.h>

#include <utility>

#include "demos/filter/filter_image.hpp"
#include "demos/filter/ocean_source.hpp"
#include "demos/filter/operation_list.hpp"
#include "demos/filter/pane_painter.hpp"
#include "demos/filter/samples.hpp"
#include "demos/filter/saver.hpp"
#include "demos/view/widgets.hpp"
#include "demos/view/worker.hpp"

namespace spindrift::demo {
namespace {

constexpr Range exposures{-64, 64};

Tone tone_for(const io::Image& picture, bool raw) {
  const Number number = picture.metadata.depth.value_or(picture.format.number);
  Tone tone{.encoded = picture.format.encoding == Encoding::srgb ||
                       (raw && (number == Number::uint8 || number == Number::uint16))};
  if (picture.metadata.unscaled_integers) {
    const std::span values(reinterpret_cast<const float*>(picture.bytes.data()),
                           picture.bytes.size() / sizeof(float));
    tone.exposure = -std::log2(std::ranges::max(values));
  }
  return tone;
}

class FilterView final : public View {
 public:
  FilterView(const EngineOptions& options, Source source, const FilterSettings& settings, bool raw)
      : options_(options), engine_(options), raw_(raw), operations_(settings) {
    adopt(std::move(source));
  }

  [[nodiscard]] const Engine& engine() const override { return engine_; }
  [[nodiscard]] bool busy() const override {
    return opening_.valid() || (live_ && live_->busy()) || (ocean_ && ocean_->busy());
  }

  [[nodiscard]] overlay::OutputStatus own_output() const override {
    overlay::OutputStatus status{.reason = engine_.device().info().reason};
    if (has_result()) {
      status = {live_->filter().sharing(), live_->filter().reason(), live_->gl_bytes()};
    }
    if (lost_cuda_) {
      status.reason = "Running on the CPU, since CUDA was lost.";
    }
    return status;
  }

  [[nodiscard]] std::string title() const override {
    if (!has_result()) {
      return "Spindrift";
    }
    const std::string saving = saver_.status();
    return fmt::format("Spindrift: {} on {}, operations: {}, strokes: {}{}{}{}", shown_name(),
                       to_string(engine_.device().info().backend),
                       operations_.settings().operations.size(), mask_.strokes(),
                       busy() ? ", working" : ".", saving.empty() ? "" : " ", saving);
  }

  [[nodiscard]] std::vector<Key> keys() const override {
    return {{"drag", "paint, wipe or pan"},
            {"wheel, 0", "zoom, fit"},
            {"[  ]", "size of the brush"},
            {"e, u", "erase, undo"},
            {"1 to 9", "switch an operation"},
            {"v, n, b", "next pane, sample, boundary"},
            {"s", "save"}};
  }

  std::optional<Rect> lay_out(const Rect& room, float timings_width) override {
    const Rect timings = panes_.lay_out(room, timings_width);
    panes_.annotate(brush_);
    return timings;
  }

  void handle(const Input& input, double /*step*/) override {
    panes_.handle(input, brush_, mask_);
    for (const char key : input.typed) {
      apply_key(key);
    }
    if (input.dropped) {
      wanted_ = input.dropped;
    }
  }

  std::vector<Panel> panels() override {
    return {{"filter", "The picture, its operations and the brush.", [this] {
               picture_widgets();
               heading("Operations");
               operations_.widgets();
               if (refused_) {
                 overlay::wrapped("These were refused. The result is from before.",
                                  overlay::warning_colour);
               }
               heading("Brush, on the spectrum");
               brush_widgets();
             }}};
  }

  void update(double seconds) override {
    try {
      mask_.publish();
      open_wanted();
      operations_.load_tables();
      if (live_) {
        filter(seconds);
      }
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::device_lost && !lost_cuda_) {
        leave_lost_device();
      }
      throw;
    }
  }

  void draw(unsigned framebuffer, glm::ivec2 size) override {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(0.075F, 0.105F, 0.135F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (has_result()) {
      painter_.draw(panes_, *live_, mask_, tone_, size);
    }
  }

 private:
  [[nodiscard]] bool has_result() const { return live_ && live_->has_result(); }
  [[nodiscard]] std::string shown_name() const { return source_.name.filename().string(); }

  /// If it throws, the old picture stays.
  void show(Source source) {
    std::unique_ptr<OceanSource> ocean;
    if (!source.picture) {
      ocean = std::make_unique<OceanSource>(options_, is_modest(engine_));
    }
    const std::shared_ptr<const io::Image> picture =
        ocean ? std::make_shared<const io::Image>(ocean->blank_picture()) : source.picture;
    live_ = std::make_unique<LiveFilter>(engine_, *picture);
    ocean_ = std::move(ocean);
    source_ = std::move(source);
    tone_ = tone_for(*picture, raw_);
    replaced_ = 0;
    engine_.device().timings().clear();
  }

  void adopt(Source source) {
    show(std::move(source));
    panes_.show(live_->size());
    saver_.propose_name_for(source_.name);
    const Sample* sample = find_sample(source_.name);
    operations_.suggest(sample != nullptr ? sample->suggested : std::vector<Operation>{});
  }

  void open_wanted() {
    if (has_finished(opening_)) {
      adopt(opening_.get());
    }
    if (wanted_ && !opening_.valid()) {
      opening_ = std::async(std::launch::async, open_source, *wanted_, raw_);
      wanted_.reset();
    }
  }

  void filter(double seconds) {
    if (ocean_ && !ocean_->draw(seconds, *live_)) {
      return;
    }
    FilterSettings wish = operations_.settings();
    if (mask_.table()) {
      // First, since it is painted on the input's spectrum.
      wish.operations.insert(wish.operations.begin(), Mask{mask_.table()});
    }
    const bool first = !live_->has_result();
    live_->update(wish, ocean_ != nullptr);
    refused_ = !live_->busy() && !live_->shows(wish);
    if (first && live_->has_result()) {
      replaced_ = live_->filter().replaced_pixels();
      report_replaced(source_.name.string(), replaced_);
    }
    if (saver_.is_due()) {
      saver_.start(
          engine_.device(),
          ocean_ ? std::make_shared<const io::Image>(ocean_->picture(*live_)) : source_.picture,
          wish, raw_);
    }
  }

  void leave_lost_device() {
    lost_cuda_ = true;
    live_.reset();
    ocean_.reset();
    options_.device.backend = Backend::cpu;
    engine_ = Engine(options_);
    show(source_);
  }

  void apply_key(char key) {
    if (key == 'v') {
      Content& large = panes_.large();
      large = large == Content::wipe ? Content::spectrum
                                     : static_cast<Content>(static_cast<int>(large) + 1);
    } else if (key == 'n') {
      const std::span<const Sample> all = samples();
      const Sample* now = find_sample(source_.name);
      wanted_ = all[now == nullptr ? 0 : (now - all.data() + 1) % all.size()].name;
    } else if (key == '[' || key == ']') {
      brush_.radius = within(brush_.radius * (key == '[' ? 0.8 : 1.25), Brush::radii);
    } else if (key == 'e') {
      brush_.erases = !brush_.erases;
    } else if (key == 'u' || key == undo_key) {
      mask_.undo();
    } else if (key == 's' || key == save_key) {
      saver_.request();
    } else if (key == '0') {
      panes_.fit();
    } else {
      operations_.apply_key(key);
    }
  }

  void picture_widgets() {
    if (begin_combo({"Picture", "The samples that the program makes."}, shown_name())) {
      for (const Sample& sample : samples()) {
        if (ImGui::Selectable(sample.name, source_.name == sample.name)) {
          wanted_ = sample.name;
        }
      }
      ImGui::EndCombo();
    }
    if (path_field({"Open", "Type the name of a picture or an array, then Enter."},
                   "type or drop a file", typed_name_)) {
      wanted_ = typed_name_;
    }
    saver_.widgets();
    combo({"Below", "What the large pane shows."}, panes_.large(),
          {Content::wipe, Content::input, Content::spectrum, Content::result}, title_of);
    slider({"Exposure", "Brightens the panes. It does not change what is saved."}, tone_.exposure,
           {-8, 8}, exposures, "%.1f stops, to view");
    if (live_) {
      overlay::note(fmt::format("{} x {} pixels{}", live_->size().x, live_->size().y,
                                busy() ? ", working..." : ""));
    }
    if (replaced_ > 0) {
      overlay::wrapped(fmt::format("NaN or infinity is read as 0 in {} of them.", replaced_),
                       overlay::warning_colour);
    }
  }

  void brush_widgets() {
    slider({"Radius##brush", "Drag on the spectrum to remove frequencies with this brush."},
           brush_.radius, Brush::radii, Brush::radii, "%.3f cycles/pixel",
           ImGuiSliderFlags_Logarithmic);
    slider({"Soft edge", "A soft edge rings less."}, brush_.softness, {0, 1}, {0, 1},
           "%.2f of the radius");
    checkbox({"Erase", "The brush brings frequencies back."}, brush_.erases);
    ImGui::SameLine();
    if (button({"Undo", "Takes back the last stroke."})) {
      mask_.undo();
    }
    ImGui::SameLine();
    if (button({"Clear", "Takes back all strokes."})) {
      mask_.clear();
    }
  }

  EngineOptions options_;
  Engine engine_;
  bool raw_;
  bool lost_cuda_ = false;

  Source source_;
  std::unique_ptr<OceanSource> ocean_;
  std::unique_ptr<LiveFilter> live_;  // Null only if the CPU could not take over from a lost GPU.
  std::uint32_t replaced_ = 0;
  bool refused_ = false;
  std::string typed_name_;
  std::optional<std::filesystem::path> wanted_;
  std::future<Source> opening_;

  OperationList operations_;
  Brush brush_;
  PaintedMask mask_;
  Tone tone_;
  Panes panes_;
  PanePainter painter_;
  Saver saver_;
};

}  // namespace

Source open_source(const std::filesystem::path& name, bool raw) {
  const Sample* sample = find_sample(name);
  if (sample != nullptr && sample->make == nullptr) {
    return {name, nullptr};
  }
  return {name, std::make_shared<const io::Image>(open_picture(name, raw))};
}

std::unique_ptr<View> make_filter_view(const EngineOptions& engine, Source source,
                                       const FilterSettings& settings, bool raw) {
  return std::make_unique<FilterView>(engine, std::move(source), settings, raw);
}

}  // namespace spindrift::demo
