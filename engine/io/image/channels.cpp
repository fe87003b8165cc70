#include "engine/io/image/channels.hpp"

#include <algorithm>
#include <string_view>

namespace spindrift::io {
namespace {

/// With its last dot.
std::string layer_of(const std::string& name) { return name.substr(0, name.rfind('.') + 1); }

/// The unnamed layer if it has colour, then a renderer's finished picture, then the first.
std::string main_layer(std::span<const std::string> names) {
  const auto rank = [](const std::string& name) {
    if (name == "R" || name == "Y") {
      return 0;
    }
    if (name.ends_with("Combined.R")) {
      return 1;
    }
    return name.ends_with(".R") ? 2 : 3;
  };
  return layer_of(*std::ranges::min_element(names, {}, rank));
}

}  // namespace

ChosenChannels choose_channels(std::span<const std::string> names) {
  const std::string layer = main_layer(names);
  ChosenChannels chosen;
  std::vector<int> alpha;
  for (int i = 0; i < std::ssize(names); ++i) {
    if (layer_of(names[i]) == layer) {
      (names[i] == layer + "A" ? alpha : chosen.indices).push_back(i);
    }
  }
  if (chosen.indices.empty()) {
    return {{alpha.front()}, false};  // A matte alone is a grey picture.
  }
  // OpenImageIO puts the colours first.
  const bool grey = names[chosen.indices.front()] == layer + "Y";
  chosen.indices.resize(std::min<std::size_t>(chosen.indices.size(), grey ? 1 : 3));
  chosen.has_alpha = !alpha.empty() && chosen.indices.size() != 2;
  if (chosen.has_alpha) {
    chosen.indices.push_back(alpha.front());
  }
  return chosen;
}

}  // namespace spindrift::io
