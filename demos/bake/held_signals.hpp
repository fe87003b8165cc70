#pragma once

#include <array>
#include <csignal>

namespace spindrift::demo {

/// Holds back Ctrl+C, SIGTERM and SIGHUP while it lives, and then lets one that came end the
/// program. Only one may live at a time.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  [[nodiscard]] static bool one_came();

 private:
  struct Held {
    int number;
    void (*former_handler)(int) = nullptr;
  };
  std::array<Held, 3> held_{{{SIGINT}, {SIGTERM}, {SIGHUP}}};
};

}  // namespace spindrift::demo
