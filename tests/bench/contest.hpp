#pragma once

#include <future>
#include <map>
#include <string>
#include <vector>

#include "tests/bench/rig.hpp"

namespace spindrift::bench {

/// One way in which a peer can do a case's work.
struct Way {
  std::string peer;
  std::string name;
  std::shared_future<Work> work;  ///< From Rig::start_planning().
};

/// Runs a peer's work, and gives the relative error of our output against its own.
using Check = std::function<double(const Work&)>;

/// Of arrays of floats, which stay on the device: some are half a gigabyte.
Check check_floats(const Device& device, const void* ours, void* theirs, std::size_t bytes);

template <class T>
struct Outputs {
  Outputs(const Device& device, std::size_t count) : ours(device, count), theirs(device, count) {}

  [[nodiscard]] Check check(const Device& device) const {
    return check_floats(device, ours.address(), theirs.address(), ours.size() * sizeof(T));
  }

  DeviceArray<T> ours;
  DeviceArray<T> theirs;
};

/// Spindrift against each peer at the fastest of its ways that is right.
class Contest {
 public:
  Contest(const Rig& clock, Work ours, Check check)
      : clock_(clock), ours_(std::move(ours)), check_(std::move(check)) {}

  /// Times the ways. One that a library refuses is reported and left out. A wrong one counts only
  /// if all of its peer's are, and then fails the run.
  void enter(const std::vector<Way>& ways);
  /// The name of a peer's best way so far, or nothing.
  [[nodiscard]] std::string best_way(const std::string& peer) const;
  [[nodiscard]] Measurement finish() const;

 private:
  struct Entry {
    std::string way;
    Work work;
    double us;
    double error;
  };

  void consider(const std::string& peer, Entry entry);

  const Rig& clock_;
  Work ours_;
  Check check_;
  std::map<std::string, Entry> best_;
  std::map<std::string, double> heats_;
};

}  // namespace spindrift::bench
