#include "demos/view/view_loop.hpp"

#include <glad/gl.h>

#include <chrono>
#include <optional>
#include <thread>

#include "demos/cli/console.hpp"
#include "demos/view/hud.hpp"
#include "demos/view/run_report.hpp"
#include "spindrift/fallback.hpp"
#include "spindrift/io/atomic_file.hpp"

namespace spindrift::demo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double scripted_step = 1.0 / 60;

/// The stages that the loop itself adds to an engine's timings.
struct LoopTimers {
  explicit LoopTimers(const Engine& timed)
      : engine(timed), draw(timed, "draw"), overlay(timed, "overlay") {}

  Engine engine;
  GlTimer draw;
  GlTimer overlay;
};

class ViewLoop {
 public:
  ViewLoop(const ViewOptions& options, Surface& surface, View& view)
      : options_(options),
        surface_(surface),
        view_(view),
        break_it_(options.device),
        hud_(surface, break_it_, options),
        frame_limit_(options.headless ? options.frames.value_or(default_headless_frames)
                                      : options.frames) {
    for (const Pitfall pitfall : options.pitfalls) {
      break_it_.start(pitfall);
      hud_.unfold_break_it();
    }
  }

  void run() {
    std::optional<Progress> progress;
    while (!finished_) {
      if (frame() && options_.headless && frame_limit_) {
        if (!progress) {
          progress.emplace("frames", *frame_limit_);
        }
        progress->advance();
      }
    }
    progress.reset();
    wrap_up();
  }

 private:
  /// Returns whether the view had something to show.
  bool frame() {
    const Clock::time_point start = Clock::now();
    Input input = surface_.poll();
    touched_ = touched_ || !input.typed.empty() || !input.left_button.empty() || input.dropped;
    hud_.lay_out(view_, record_.history, record_.errors);
    Hud::filter(input);
    handle_keys(input.typed);
    record_.time = options_.time + elapsed_;
    guarded([&] { view_.handle(input, step_); });
    guarded([&] { view_.update(record_.time); });

    const overlay::OutputStatus output = view_.output();
    const bool showing = output.sharing.has_value();
    if (showing && record_.frames++ == 0) {
      report_fallback(options_.device.backend, output.reason);
    }
    if (!showing) {
      // Leaves the cores to the worker that is making the first picture.
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    finished_ = finished_ || input.closed || record_.frames == frame_limit_;
    guarded([&] { finished_ ? break_it_.finish() : break_it_.update(); });
    if (showing || !options_.headless) {
      draw(showing);
    }

    const std::chrono::duration<double> duration = Clock::now() - start;
    step_ = frame_limit_ ? scripted_step : duration.count();
    if (showing) {
      record_.history.add(duration.count());
      timings().add("frame", duration.count() * 1e6);
      elapsed_ += paused_ ? 0 : step_;
    }
    return showing;
  }

  void handle_keys(std::string_view typed) {
    for (const char key : typed) {
      if (key == ' ') {
        paused_ = !paused_;
      } else if (key == 'h') {
        hud_.toggle();
      } else if (key == larger_key || key == smaller_key) {
        hud_.enlarge(key == larger_key ? 1 : -1);
      } else if (key == 'x') {
        break_it_.start_next();
        hud_.unfold_break_it();
      } else if (key == escape_key) {
        finished_ = true;
      }
    }
  }

  void draw(bool showing) {
    // Made after the view's first picture, so that drawing is listed after the view's own stages.
    if (showing && (!timers_ || &timers_->engine.device().timings() != &timings())) {
      timers_.emplace(view_.engine());
    }
    record_.size = surface_.size();
    timed(&LoopTimers::draw, [&] { view_.draw(surface_.framebuffer(), record_.size); });

    const bool keep = finished_ && !options_.screenshot.empty();
    // A new window needs some layouts to find its size, even if this is the only frame.
    for (int pass = 0; keep && pass < 3; ++pass) {
      hud_.lay_out(view_, record_.history, record_.errors);
    }
    timed(&LoopTimers::overlay, [&] { hud_.draw(); });
    if (keep) {
      io::write_picture(options_.screenshot, read_picture(surface_));
    }
    surface_.present(view_.title());
  }

  [[nodiscard]] Timings& timings() const { return view_.engine().device().timings(); }

  template <class Work>
  void timed(GlTimer LoopTimers::* stage, const Work& work) {
    if (!timers_) {
      guarded(work);
      return;
    }
    GlTimer& timer = (*timers_).*stage;
    timer.begin();
    guarded(work);
    timer.end();
  }

  template <class Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (const std::exception& exception) {
      const Error error = as_error(exception);
      const bool stuck = frame_limit_ && !view_.output().sharing && !view_.busy();
      if (stuck || starts_again_after(exception) ||
          (options_.headless && error.kind() != ErrorKind::device_lost)) {
        throw;
      }
      if (record_.errors.add(error)) {
        report(error.what());
      }
      hud_.show_errors();
    }
  }

  /// On the CPU. Once the user has worked in the view that would lose their work, so the change
  /// that failed is only refused.
  [[nodiscard]] bool starts_again_after(const std::exception& exception) const {
    return dynamic_cast<const BackendError*>(&exception) != nullptr &&
           may_fall_back(options_.device) && (!touched_ || record_.frames == 0);
  }

  void wrap_up() {
    guarded([&] { view_.engine().device().finish(); });
    if (timers_) {
      glFinish();
      timers_->draw.collect();
      timers_->overlay.collect();
    }
    if (!options_.stats.empty()) {
      write_stats(options_.stats, view_, record_, hud_, break_it_);
    }
    if (options_.headless) {
      print_timings(view_, record_);
    }
  }

  const ViewOptions& options_;
  Surface& surface_;
  View& view_;
  overlay::BreakIt break_it_;
  Hud hud_;
  std::optional<LoopTimers> timers_;
  std::optional<int> frame_limit_;
  RunRecord record_;
  double elapsed_ = 0;
  double step_ = 0;
  bool paused_ = false;
  bool touched_ = false;
  bool finished_ = false;
};

}  // namespace

void run_view(const ViewOptions& options, const ViewFactory& make_view) {
  if (!options.screenshot.empty()) {
    io::require_picture_writable(options.screenshot);
  }
  if (!options.stats.empty()) {
    io::require_writable(options.stats);
  }
  const std::unique_ptr<Surface> surface =
      options.headless ? open_offscreen(options.size.value_or(usual_size))
                       : open_window(options.size, options.device.backend != Backend::cpu);
  std::string reason;
  const auto run_on = [&](const DeviceOptions& chosen) {
    ViewOptions attempt = options;
    attempt.device = chosen;
    const std::unique_ptr<View> view =
        make_view({.gl_loader = surface->loader(), .device = chosen});
    view->set_fallback_reason(reason);
    ViewLoop(attempt, *surface, *view).run();
  };
  with_fallback(options.device, run_on, [&](const std::string& why) {
    report(why);
    reason = why;
  });
}

}  // namespace spindrift::demo
