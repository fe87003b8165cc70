#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>

#include "spindrift/io/atomic_file.hpp"

namespace spindrift::demo {

inline std::string json_text(const nlohmann::json& json) {
  // A file's name or a driver's text need not be UTF-8.
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

inline void write_json(const std::filesystem::path& path, const nlohmann::json& json) {
  io::write_text(path, json_text(json));
}

}  // namespace spindrift::demo
