#pragma once

#include "fft/cpu/step.hpp"
#include "spindrift/memory.hpp"

namespace spindrift::fft::cpu {

/// Owns the tables of a Recipe. T is float or double.
template <class T>
class LineRecipe {
 public:
  /// `is_direct` says which complex lengths need no chirp. It must hold of every smooth one.
  LineRecipe(const Machine& machine, LineKind kind, int length, bool (*is_direct)(int));

  [[nodiscard]] const Recipe<T>& get() const { return recipe_; }
  /// The length that the recipe's `smooth` must transform.
  [[nodiscard]] int inner_length() const { return inner_length_; }

 private:
  Recipe<T> recipe_;
  int inner_length_;
  DeviceMemory half_turn_;
  DeviceMemory chirp_;
  DeviceMemory chirp_spectrum_;
};

}  // namespace spindrift::fft::cpu
