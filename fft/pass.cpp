#include "fft/pass.hpp"

#include <algorithm>
#include <limits>

#include "fft/twiddles.hpp"

namespace spindrift::fft {
namespace {

constexpr int shortest_pass = 16;

}  // namespace

bool is_pass_length(int length) { return length >= shortest_pass && is_made_of(length, 7); }

int cheapest_length(const std::function<double(const PassShape&)>& line_cost, PassShape shape,
                    double cost_of_length) {
  int best = std::max(shape.length, shortest_pass);
  while (!is_pass_length(best)) {
    ++best;
  }
  shape.length = best;
  const double cost_of_point = cost_of_length * line_cost(shape) / best;
  double least = std::numeric_limits<double>::infinity();
  // No choice of radices makes up for a quarter more points.
  for (const int longest = best + best / 4; shape.length <= longest; ++shape.length) {
    if (is_pass_length(shape.length)) {
      const double cost = line_cost(shape) + cost_of_point * shape.length;
      if (cost < least) {
        least = cost;
        best = shape.length;
      }
    }
  }
  return best;
}

}  // namespace spindrift::fft
