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
    field_.propose(source.string().substr(sample_prefix.size()) + "-filtered" + sample_extension);
  } else {
    field_.propose(source.stem().string() + "-filtered" +
                   (io::has_picture_extension(source) ? source.extension().string() : ".npy"));
  }
}

void Saver::widgets() {
  field_.widgets("Saves the result at full size. The name's ending chooses the format.");
  if (saving_.valid()) {
    overlay::note(status());
  }
}

bool Saver::is_due() {
  if (has_finished(saving_)) {
    saving_.get();
    field_.done(name_);
  }
  const std::optional<std::string> name = saving_.valid() ? std::nullopt : field_.take_request();
  name_ = name.value_or(name_);
  return name.has_value();
}

void Saver::start(const Device& device, std::shared_ptr<const io::Image> source,
                  const FilterSettings& settings, bool raw) {
  saving_ = std::async(std::launch::async,
                       [device, source = std::move(source), settings, raw, name = name_] {
                         io::Image result = io::image_for_writing(name, *source, raw);
                         filter_image(device, *source, result, settings);
                         io::write_image(name, result);
                       });
}

std::string Saver::status() const { return saving_.valid() ? "Saving..." : field_.status(); }

}  // namespace spindrift::demo
