#pragma once

#include <nlohmann/json.hpp>

#include "spindrift/pitfalls.hpp"

namespace spindrift::demo {

inline nlohmann::json demonstration_json(const Demonstration& shown) {
  nlohmann::json steps = nlohmann::json::array();
  for (const RawStep& step : shown.steps) {
    steps.push_back({{"action", step.action},
                     {"call", step.call},
                     {"code", step.code ? nlohmann::json(*step.code) : nlohmann::json()},
                     {"meaning", step.meaning}});
  }
  return {{"title", to_string(shown.pitfall)},
          {"steps", steps},
          {"obstacle", shown.obstacle},
          {"cause", shown.cause},
          {"fix", shown.fix},
          {"works", shown.works},
          {"outcome", shown.outcome}};
}

}  // namespace spindrift::demo
