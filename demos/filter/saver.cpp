#include "demos/filter/saver.hpp"

#include <utility>

#include "demos/filter/filter_image.hpp"
#include "demos/filter/samples.hpp"
#include "demos/view/widgets.hpp"
#include "demos/view/worker.hpp"

namespace spindrift::demo {
namespace {

#ifdef SPINDRIFT_IMAGE_FILES
constexpr const char* sample_extension = ".png";
#else
constexpr const char* sample_extension = ".npy";
#endif

}  // namespace

void Saver::propose_name_for(const std::filesystem::path& source) {
  if (find_sample(source) != nullptr) {
    name_ = source.string().substr(sample_prefix.size()) + "-filtered" + sample_extension;
  } else {
    name_ = source.stem().string() + "-filtered" +
            (io::has_picture_extension(source) ? source.extension().string() : ".npy");
  }
  saved_.clear();
}

void Saver::widgets() {
  const bool warned = warned_of_ == name_;
  requested_ |= path_field("##output", "a file's name", name_);
  ImGui::SameLine();
  requested_ |= ImGui::Button(warned ? "Replace" : "Save", {-1, 0});
  if (warned) {
    note(status(), caution_colour);
  } else if (!status().empty()) {
    note(status());
  }
}

bool Saver::is_due() {
  if (has_finished(saving_)) {
    saved_ = saving_.get();
  }
  if (saving_.valid() || !std::exchange(requested_, false)) {
    return false;
  }
  saved_.clear();
  std::error_code unreachable;  // The save itself will say why.
  if (std::exchange(warned_of_, {}) != name_ && std::filesystem::exists(name_, unreachable)) {
    warned_of_ = name_;
    return false;
  }
  return true;
}

void Saver::start(const Device& device, std::shared_ptr<const io::Image> source,
                  const FilterSettings& settings, bool raw) {
  saving_ = std::async(std::launch::async,
                       [device, source = std::move(source), settings, raw, name = name_] {
                         io::Image result = io::image_for_writing(name, *source, raw);
                         filter_image(device, *source, result, settings);
                         io::write_image(name, result);
                         return std::filesystem::absolute(name).string();
                       });
}

std::string Saver::status() const {
  if (saving_.valid()) {
    return "Saving...";
  }
  if (warned_of_ == name_) {
    return name_ + " exists. Save again to replace it.";
  }
  return saved_.empty() ? "" : "Saved " + saved_;
}

}  // namespace spindrift::demo
