#pragma once

#include <cstdint>
#include <string>

#include "demos/cli/console.hpp"
#include "spindrift/filter.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::demo {

/// Fills `target`, which has the size of `source`; with no operations it only converts.
/// Returns how many pixels were not finite.
inline std::uint32_t filter_image(const Device& device, const io::Image& source, io::Image& target,
                                  const FilterSettings& settings = {}) {
  Filter filter(device,
                {.width = source.width,
                 .height = source.height,
                 .input = {source.format},
                 .output = {target.format}},
                settings);
  filter.run(source.bytes, target.bytes);
  return filter.replaced_pixels();
}

inline void report_replaced(const std::string& name, std::uint32_t count) {
  if (count > 0) {
    report("\"" + name + "\" has NaN or infinity in " + std::to_string(count) +
           (count == 1 ? " pixel" : " pixels") + "; those numbers were replaced by 0.");
  }
}

}  // namespace spindrift::demo
