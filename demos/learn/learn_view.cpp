#include "demos/learn/learn_view.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <deque>
#include <exception>
#include <set>
#include <utility>

#include "demos/learn/lesson.hpp"
#include "spindrift/error.hpp"

namespace spindrift::learn {
namespace {

using demo::PointerEvent;

constexpr Box lesson_buttons{920, 17, 344, 34};
constexpr Box stage_row{920, 66, 344, 32};
constexpr Box sentence_room{920, 108, 344, 212};
constexpr Box control_room{920, 326, 344, 220};
constexpr Box challenge_card{920, 548, 344, 158};

Machine machine_for(const EngineOptions& options) {
  const Engine engine(options);
  DeviceOptions own = options.device;
  own.timings = false;
  std::optional<Device> gpu;
  if (engine.device().info().backend == Backend::cuda) {
    own.cuda.context = engine.device().cuda_context();
    gpu.emplace(own);
  }
  own.backend = Backend::cpu;
  return {engine, Device(own), gpu};
}

class LearnView final : public demo::View {
 public:
  LearnView(const EngineOptions& options, const Start& start)
      : machine_(machine_for(options)), start_(start), opened_(lessons().size()) {
    open(start.lesson);
    if (start.stage >= lesson().stages()) {
      throw Error(
          ErrorKind::invalid_input,
          fmt::format("--stage: the lesson {} has no stage {}.", kind().name, start.stage + 1),
          fmt::format("Give 1 to {}.", lesson().stages()));
    }
    lesson().go_to(start.stage);
  }

  [[nodiscard]] const Engine& engine() const override { return machine_.engine; }
  [[nodiscard]] bool busy() const override { return waiting_; }

  [[nodiscard]] overlay::OutputStatus own_output() const override {
    const bool ready = !start_.scripted || !waiting_;
    return {ready ? std::optional(Sharing::copied) : std::nullopt, engine().device().info().reason};
  }

  [[nodiscard]] std::string title() const override {
    const std::optional<Verdict>& verdict = opened_[index_].verdict;
    const char* judged = !verdict ? "" : verdict->right ? ", solved" : ", not yet";
    return fmt::format("Spindrift learn: {}, stage {} of {}{}", kind().name, lesson().stage() + 1,
                       lesson().stages(), judged);
  }

  [[nodiscard]] std::vector<demo::Key> keys() const override {
    return {{"Left  Right", "stage"},
            {"Up  Down", "lesson"},
            {"1 to 8", "that lesson"},
            {"Enter", "check the challenge"},
            {"r", "start the lesson again"}};
  }

  void add_stats(nlohmann::json& stats) const override {
    nlohmann::json& own = stats["lesson"] = {{"name", kind().name},
                                             {"stage", lesson().stage() + 1},
                                             {"stages", lesson().stages()},
                                             {"misplaced", misplaced_}};
    for (const Lettering& lettering : texts_) {
      own["texts"].push_back(lettering.text);
    }
  }

  std::optional<demo::Rect> lay_out(const demo::Rect& /*room*/, float /*timings_width*/) override {
    try {
      waiting_ = false;
      show();
    } catch (...) {
      fault_ = std::current_exception();  // For update(), where the loop expects errors.
    }
    return std::nullopt;
  }

  void handle(const demo::Input& input, double /*step*/) override {
    pointer_events_.insert(pointer_events_.end(), input.left_button.begin(),
                           input.left_button.end());
    keys_ += input.typed;
  }

  std::vector<demo::Panel> panels() override { return {}; }

  void update(double seconds) override {
    if (fault_) {
      std::rethrow_exception(std::exchange(fault_, nullptr));
    }
    lesson().update(seconds);
  }

  void draw(unsigned framebuffer, glm::ivec2 /*size*/) override {
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(colours::ground);
    glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, &ground.x);
  }

 private:
  struct Opened {
    std::unique_ptr<Lesson> lesson;
    std::optional<Verdict> verdict;
  };

  [[nodiscard]] const LessonKind& kind() const { return lessons()[index_]; }
  [[nodiscard]] Lesson& lesson() const { return *opened_[index_].lesson; }

  void open(int index) {
    if (index >= 0 && index < std::ssize(opened_)) {
      if (!opened_[index].lesson) {
        opened_[index].lesson = lessons()[index].make(machine_);
      }
      index_ = index;
    }
  }

  /// On into the next lesson, or back into the last one.
  void step(int by) {
    const int before = index_;
    const int stage = lesson().stage() + by;
    if (stage >= 0 && stage < lesson().stages()) {
      lesson().go_to(stage);
    } else if (open(index_ + by); index_ != before) {
      lesson().go_to(by > 0 ? 0 : lesson().stages() - 1);
    }
  }

  void press(char key) {
    if (key == demo::left_key || key == demo::right_key) {
      step(key == demo::left_key ? -1 : 1);
    } else if (key == demo::up_key || key == demo::down_key) {
      open(index_ + (key == demo::up_key ? -1 : 1));
    } else if (key >= '1' && key <= '9') {
      open(key - '1');
    } else if (key == 'r') {
      opened_[index_] = {kind().make(machine_), std::nullopt};
    }
  }

  /// Takes the events up to the next release, so that a slow frame loses no click.
  std::optional<Gesture> next_gesture() {
    if (gesture_) {
      gesture_->fresh = false;
    }
    while (!pointer_events_.empty()) {
      const PointerEvent event = pointer_events_.front();
      pointer_events_.pop_front();
      if (event.kind == PointerEvent::press) {
        gesture_ = {event.place, event.place, true};
      } else if (gesture_) {
        gesture_->now = event.place;
      }
      if (event.kind == PointerEvent::release) {
        return std::exchange(gesture_, std::nullopt);
      }
    }
    return gesture_;
  }

  void show() {
    // An answer is checked once it is drawn, and so are the keys that follow it taken.
    const std::size_t enter = std::min(keys_.find(demo::enter_key), keys_.size());
    for (const char key : std::exchange(keys_, keys_.substr(enter)).substr(0, enter)) {
      press(key);
    }

    const Box shown = start_.picture_only ? picture_area.inset(-10) : whole_slide;
    const auto scale =
        static_cast<float>(Slide::scale_for(shown)) * ImGui::GetIO().DisplayFramebufferScale.x;
    if (!fonts_ || fonts_->scale() != scale) {
      fonts_.emplace(scale);
    }
    Slide slide(*fonts_, shown, next_gesture());
    show_heading(slide);
    Controls controls(slide, control_room);
    lesson().show(slide, controls);
    show_words(slide);
    show_challenge(slide);
    waiting_ = slide.waiting();
    texts_ = slide.texts();
    misplaced_.merge(misplaced(texts_));
  }

  void show_heading(Slide& slide) {
    const auto count = static_cast<int>(opened_.size());
    for (int index = 0; index < count; ++index) {
      const Box box = lesson_buttons.cell(index, count, 0, 1, 6);
      if (button(slide, box, std::to_string(index + 1), index == index_)) {
        open(index);
      }
      if (const auto& verdict = opened_[index].verdict; verdict && verdict->right) {
        slide.outline(box, colours::green, 3, 6);
      }
    }
    for (const int by : {-1, 1}) {
      const Box box{by < 0 ? stage_row.x : stage_row.right() - 32, stage_row.y, 32, 32};
      slide.fill(box, colours::well, 6);
      slide.arrow(box.centre() - Point(8 * by, 0), box.centre() + Point(9 * by, 0), colours::ink,
                  2);
      if (slide.pressed(box)) {
        step(by);
      }
    }
    const Box number =
        slide.text({18, 34}, std::to_string(index_ + 1), {Size::title, colours::blue});
    slide.text({number.right() + 14, 34}, kind().title, {Size::title});
  }

  void show_words(Slide& slide) const {
    const Words words = lesson().words();
    slide.text(stage_row.centre(),
               fmt::format("{}/{}  {}", lesson().stage() + 1, lesson().stages(), words.heading),
               {Size::body, colours::blue, anchors::middle});
    slide.paragraph(sentence_room, words.sentences, Size::body);
  }

  void show_challenge(Slide& slide) {
    std::optional<Verdict>& verdict = opened_[index_].verdict;
    const Box room = challenge_card.inset(10, 38, 8, 4);
    slide.fill(challenge_card, colours::card, 8);
    slide.text({room.x, challenge_card.y + 20}, "Challenge", {Size::body, colours::gold});
    if (verdict && !verdict->right && slide.pressed(whole_slide)) {
      verdict.reset();  // It was about the answer before.
    }
    const bool entered = keys_.starts_with(demo::enter_key) && pointer_events_.empty();
    keys_.erase(0, entered ? 1 : 0);
    const Box check{challenge_card.right() - 128, challenge_card.y + 6, 122, 28};
    if (button(slide, check, "Check (Enter)") || entered) {
      verdict = lesson().check();
    }
    const Box asked = slide.paragraph(room, lesson().challenge(), Size::small);
    if (verdict) {
      slide.paragraph(room.inset(0, asked.height + 5, 0, 0),
                      (verdict->right ? "Right. " : "Not yet. ") + verdict->why, Size::small,
                      verdict->right ? colours::green : colours::red);
    }
  }

  Machine machine_;
  Start start_;
  std::vector<Opened> opened_;
  int index_ = 0;
  std::optional<Fonts> fonts_;
  std::deque<PointerEvent> pointer_events_;
  std::optional<Gesture> gesture_;
  std::string keys_;
  std::vector<Lettering> texts_;
  std::set<std::string> misplaced_;  // In any frame.
  bool waiting_ = false;
  std::exception_ptr fault_;
};

}  // namespace

std::unique_ptr<demo::View> make_learn_view(const EngineOptions& options, const Start& start) {
  return std::make_unique<LearnView>(options, start);
}

}  // namespace spindrift::learn
