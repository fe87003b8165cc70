#include "demos/bake/held_signals.hpp"

#include <atomic>

namespace spindrift::demo {
namespace {

std::atomic<int> latest = 0;

void note(int number) { latest = number; }

}  // namespace

HeldSignals::HeldSignals() {
  for (auto& [number, former_handler] : held_) {
    former_handler = std::signal(number, note);
    if (former_handler == SIG_IGN) {  // As a shell has it for a job in the background.
      std::signal(number, SIG_IGN);
    }
  }
}

HeldSignals::~HeldSignals() {
  for (const auto& [number, former_handler] : held_) {
    std::signal(number, former_handler);
  }
  if (one_came()) {
    std::raise(latest);
  }
}

bool HeldSignals::one_came() { return latest != 0; }

}  // namespace spindrift::demo
