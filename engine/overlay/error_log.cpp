#include "spindrift/overlay/error_log.hpp"

#include <algorithm>
#include <string_view>

namespace spindrift::overlay {

bool ErrorLog::add(const Error& error) {
  const auto same = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return std::string_view(entry.error.what()) == error.what();
  });
  if (same != entries_.end()) {
    ++same->count;
    std::rotate(same, same + 1, entries_.end());
    return false;
  }
  if (entries_.size() == capacity) {
    entries_.erase(entries_.begin());
  }
  entries_.push_back({error, 1});
  return true;
}

}  // namespace spindrift::overlay
