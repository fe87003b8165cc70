#pragma once

#include "spindrift/filter_settings.hpp"

// What planning needs to know of an operation that is valid.

namespace spindrift::filter {

/// Of one channel of a kernel.
struct Moments {
  double sum;
  double zeroth;  ///< The sum of |value|.
  double first;   ///< The same, each times its distance from the centre.
  double second;  ///< Each times its squared distance.
};

Moments moments_of(const Table& kernel, int channel);

/// How far an operation spreads a pixel. It may be infinite.
struct Reach {
  double x;
  double y;
};

struct Traits {
  Reach reach;
  bool reach_is_bound = false;  ///< It is a worst case, and the response may well be shorter.
  /// Else alpha stays as it is: only a mean of pixels is a mean of their coverage too.
  bool filters_alpha = true;
  int table_channels = 1;
  std::size_t table_floats = 0;
  bool has_spectrum = false;  ///< Its gain comes from a transform or from the host.
};

Traits traits_of(const Operation& operation);

bool is_linear(const Operation& operation);

}  // namespace spindrift::filter
