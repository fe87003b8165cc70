#pragma once

#include <array>
#include <csignal>

namespace spindrift::demo {

/// Holds back Ctrl+C and SIGTERM while it lives, and then lets one that came end the program. Only
/// one may live at a time.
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
  std::array<Held, 2> held_{{{SIGINT}, {SIGTERM}}};
};

}  // namespace spindrift::demo
