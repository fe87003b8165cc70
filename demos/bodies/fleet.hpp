#pragma once

#include <optional>
#include <span>
#include <vector>

#include "demos/bodies/boat.hpp"
#include "demos/bodies/buoys.hpp"
#include "spindrift/scene.hpp"

namespace spindrift::demo {

/// The water at a fleet's probes, at one time.
struct Survey {
  double seconds = 0;
  std::vector<Flow> water;
};

/// A boat and some moored buoys. They move in fixed steps, through water that is drawn from the
/// last two surveys, so a survey may come late and at any rate.
class Fleet {
 public:
  static constexpr std::size_t boat_index = 0;

  struct Member {
    std::optional<buoy::Kind> kind;  ///< Unset for the boat.
    FloatingBody body;
    std::optional<glm::dvec2> anchor;
  };

  /// They are laid out to be seen from `eye`. The boat starts at the speed of the throttle, and at
  /// 0 it lies at anchor until it is driven.
  explicit Fleet(double throttle, const Viewpoint& eye = {});

  /// Where to survey the water for this time: the x and z that each float will have.
  [[nodiscard]] std::vector<glm::dvec2> probes(double seconds) const;
  /// Takes surveys in the order of their times. The first lays the bodies on the water.
  void take(Survey survey);
  void advance(double seconds);

  /// False until the first survey.
  [[nodiscard]] bool afloat() const { return !latest_.water.empty(); }
  [[nodiscard]] std::span<const Member> members() const { return members_; }
  [[nodiscard]] const FloatingBody& boat() const { return members_[boat_index].body; }
  [[nodiscard]] bool at_anchor() const { return members_[boat_index].anchor.has_value(); }
  /// At the time of the last advance(), which lies between two steps.
  [[nodiscard]] Pose pose_of(const FloatingBody& body) const { return body.pose(now_ - stepped_); }

  boat::Helm helm;

 private:
  void step();
  void fend_off(FloatingBody& buoy);

  std::vector<Member> members_;
  Survey earlier_;
  Survey latest_;
  std::vector<Flow> water_;
  double stepped_ = 0;
  double now_ = 0;
};

}  // namespace spindrift::demo
