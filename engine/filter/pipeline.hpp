#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/filter/kernels/pointwise.hpp"
#include "engine/filter/stage.hpp"

namespace spindrift::filter {

/// The settings must be valid.
std::vector<Blueprint> blueprints_for(const Canvas& canvas, const FilterSettings& settings);

/// The stages from a filter's input to its output. One thread at a time.
class Pipeline {
 public:
  Pipeline(const Canvas& canvas, Codes codes, const FilterSettings& settings);

  [[nodiscard]] const std::vector<Blueprint>& blueprints() const { return blueprints_; }
  [[nodiscard]] const FilterSettings& settings() const { return settings_; }
  /// For settings with the same blueprints. If it throws, the old ones hold.
  void retune(const FilterSettings& settings);
  void run(const Pixels& source, const Pixels& target, unsigned* replaced);

 private:
  void tune_stages(const FilterSettings& settings);

  FilterSettings settings_;
  std::vector<Blueprint> blueprints_;
  std::vector<std::unique_ptr<Stage>> stages_;
  FloatPicture between_;
  std::optional<fft::ForEach<Convert>> convert_;
};

}  // namespace spindrift::filter
