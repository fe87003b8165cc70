#pragma once

#include "fft/cpu/entry.hpp"
#include "fft/cpu/lines.hpp"

namespace spindrift::fft::cpu {

/// Turns the output of the first step of a long line: index k of line j by e^(-2 pi i j k / n). A
/// whole table would be as large as the line, so it is the product of two small ones.
template <class T>
struct Twist {
  const Complex<T>* of_bundle;  ///< [bundle][k], for the bundle's first line. Null: no twist.
  const T* of_lane;             ///< [k][re, im][lane]
};

/// Transforms short lines, a vector's worth of them in each Task.
template <class T>
struct BundleJob {
  Lines lines;
  Recipe<T> recipe;
  Twist<T> twist;
  const T* from;
  T* to;
};

/// Runs a BundleJob<T>. Task::place.x is the bundle's number.
template <InstructionSet Set, class T>
struct BundleEntry {
  static void run(const Task& task);
};

}  // namespace spindrift::fft::cpu
