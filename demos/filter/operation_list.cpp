#include "demos/filter/operation_list.hpp"

#include <optional>
#include <utility>

#include "demos/filter/operation_kinds.hpp"
#include "demos/view/widgets.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::demo {
namespace {

void number_slider(const Parameter& parameter) {
  // A range that stays clear of 0 spans decades.
  const bool logarithmic = parameter.usual.low > 0;
  const std::string digits = parameter.usual.high < 1 ? "%.3f " : "%.2f ";
  slider({parameter.name, parameter.help}, *parameter.value, parameter.usual, parameter.allowed,
         (digits + parameter.unit).c_str(), logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
}

SharedTable* table_of(Operation& operation) {
  SharedTable* required = required_table_of(operation);
  return required != nullptr ? required : bloom_kernel_of(operation);
}

}  // namespace

OperationList::OperationList(const FilterSettings& settings) : boundary_(settings.boundary) {
  assign(settings.operations);
}

void OperationList::assign(const std::vector<Operation>& operations) {
  steps_.clear();
  for (const Operation& operation : operations) {
    steps_.push_back({operation});
  }
}

void OperationList::suggest(const std::vector<Operation>& operations) {
  if (steps_.empty() || steps_ == suggested_) {
    assign(operations);
    suggested_ = steps_;
  }
}

void OperationList::apply_key(char key) {
  if (key == 'b') {
    boundary_ = static_cast<Boundary>((static_cast<std::size_t>(boundary_) + 1) %
                                      std::size(boundary_names));
  } else if (key >= '1' && key <= '9' && key - '1' < std::ssize(steps_)) {
    steps_[key - '1'].on = !steps_[key - '1'].on;
  }
}

void OperationList::step_widgets(Step& step) {
  Operation& operation = step.operation;
  for (const Parameter& parameter : parameters_of(operation)) {
    number_slider(parameter);
  }
  if (auto* band = std::get_if<Bandpass>(&operation)) {
    band->high = std::max(band->high, band->low);
  }
  if (int* order = order_of(operation)) {
    slider({"Order", "A higher order cuts more sharply, and rings more."}, *order, {1, 8},
           limits::order, "order %d");
  }
  if (int* steps = iterations_of(operation)) {
    slider({"Steps", "More of them sharpen more, and bring out more noise."}, *steps, {1, 50},
           limits::iterations, "%d steps");
  }
  if (double* balance = balance_of(operation)) {
    slider({"Balance", "Less restores more detail, and more noise."}, *balance, {1e-5, 1},
           limits::balance, "%.5f noise to signal", ImGuiSliderFlags_Logarithmic);
  }
  if (const SharedTable* table = table_of(operation)) {
    const char* missing =
        bloom_kernel_of(operation) != nullptr ? "a bladed aperture" : "type a name, then Enter";
    step.file_entered |=
        path_field({"File", "The picture or array that holds the kernel or the gains."},
                   *table ? "from the command line" : missing, step.file);
  }
}

void OperationList::widgets() {
  std::optional<std::ptrdiff_t> removed;
  for (int index = 0; index < std::ssize(steps_); ++index) {
    Step& step = steps_[index];
    ImGui::PushID(index);
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    checkbox({kind_of(step.operation).title, "Switches this operation on and off."}, step.on);
    ImGui::SameLine(right - ImGui::CalcTextSize("Remove").x - 2 * ImGui::GetStyle().FramePadding.x);
    if (button({"Remove", "Takes this operation out of the list."})) {
      removed = index;
    }
    step_widgets(step);
    ImGui::Separator();
    ImGui::PopID();
  }
  if (removed) {
    steps_.erase(steps_.begin() + *removed);
  }
  if (begin_combo({"##add", "Operations are applied from the top down."}, "Add an operation")) {
    for (const OperationKind& kind : operation_kinds()) {
      if (ImGui::Selectable(kind.title)) {
        steps_.push_back({kind.usual});
      }
    }
    ImGui::EndCombo();
  }
  combo({"Boundary", "What is taken to lie beyond the picture's edges."}, boundary_,
        {Boundary::mirror, Boundary::clamp, Boundary::zero, Boundary::wrap},
        [](Boundary boundary) { return boundary_names[static_cast<int>(boundary)]; });
}

void OperationList::load_tables() {
  for (Step& step : steps_) {
    if (std::exchange(step.file_entered, false)) {
      *table_of(step.operation) =
          step.file.empty() ? nullptr : std::make_shared<const Table>(io::read_table(step.file));
    }
  }
}

FilterSettings OperationList::settings() const {
  FilterSettings settings{{}, boundary_};
  for (const Step& step : steps_) {
    Operation operation = step.operation;
    const SharedTable* table = required_table_of(operation);
    if (step.on && (table == nullptr || *table)) {
      settings.operations.push_back(std::move(operation));
    }
  }
  return settings;
}

}  // namespace spindrift::demo
