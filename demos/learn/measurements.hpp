#pragma once

#include <future>
#include <map>
#include <optional>
#include <string>

#include "demos/cli/console.hpp"
#include "demos/view/worker.hpp"

namespace spindrift::learn {

/// A result, or why there is none. With neither, it is on its way.
template <class Result>
struct Outcome {
  std::optional<Result> result;
  std::string obstacle;

  [[nodiscard]] bool pending() const { return !result && obstacle.empty(); }
};

/// Measures on a worker thread, one key at a time, and keeps what it found.
template <class Key, class Result>
class Measurements {
 public:
  /// Never waits. `measure` is copied to the worker.
  template <class Measure>
  const Outcome<Result>& get(const Key& key, const Measure& measure) {
    if (demo::has_finished(work_)) {
      try {
        outcomes_[working_on_].result = work_.get();
      } catch (const std::exception& exception) {
        outcomes_[working_on_].obstacle = demo::as_error(exception).cause();
      }
    }
    const Outcome<Result>& outcome = outcomes_[key];
    if (outcome.pending() && !work_.valid()) {
      working_on_ = key;
      work_ = std::async(std::launch::async, measure);
    }
    return outcome;
  }

 private:
  std::map<Key, Outcome<Result>> outcomes_;
  Key working_on_{};
  std::future<Result> work_;
};

}  // namespace spindrift::learn
