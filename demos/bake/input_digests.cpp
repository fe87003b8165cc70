#include "demos/bake/input_digests.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <fstream>
#include <iterator>
#include <span>

namespace spindrift::demo {
namespace {

/// 64-bit FNV-1a.
template <class Number>
std::string digest_of(const std::vector<Number>& numbers) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const std::byte byte : std::as_bytes(std::span(numbers))) {
    hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
  }
  return fmt::format("{:016x}", hash);
}

std::vector<double> numbers_of(const std::vector<MeasuredBand>& bands) {
  std::vector<double> numbers;
  for (const auto& [hertz, density, directions] : bands) {
    const auto [alpha1, alpha2, r1, r2] = directions.value_or(BandDirections{-1, -1, -1, -1});
    numbers.insert(numbers.end(), {hertz, density, alpha1, alpha2, r1, r2});
  }
  return numbers;
}

nlohmann::json digest_for(std::string_view key, const std::filesystem::path& file,
                          const SeaSettings& settings) {
  // Only the record counts, since a realtime file grows while the jobs of a sequence wait.
  if (key == "buoy" && settings.measured) {
    return digest_of(numbers_of(*settings.measured));
  }
  if (key == "amplitudes" && settings.amplitudes) {
    return digest_of(*settings.amplitudes);
  }
  if (std::error_code ignored; !is_regular_file(file, ignored)) {
    return nullptr;
  }
  std::ifstream stream(file, std::ios::binary);
  return digest_of(std::vector<char>(std::istreambuf_iterator<char>(stream), {}));
}

}  // namespace

nlohmann::json input_digests(const SeaScene& scene) {
  nlohmann::json digests = nlohmann::json::object();
  for (const SceneKey& key : scene_keys()) {
    const KeyValue value = key.get(scene);
    const auto* file = std::get_if<std::string>(&value);
    if (key.type == KeyType::path && file != nullptr && !file->empty()) {
      digests[std::string(key.name)] = digest_for(key.name, *file, scene.settings);
    }
  }
  return digests;
}

}  // namespace spindrift::demo
