#include "demos/filter/filter_flags.hpp"

#include <fmt/core.h>

#include "demos/filter/operation_kinds.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::demo {
namespace {

SharedTable table_from(const FlagValue& value) {
  return std::make_shared<const Table>(io::read_table(value.path()));
}

Operation operation_from(Operation operation, const FlagValue& value) {
  if (SharedTable* table = required_table_of(operation)) {
    *table = table_from(value);
    return operation;
  }
  const std::vector<Parameter> parameters = parameters_of(operation);
  const std::vector<FlagValue> parts = value.split(',');
  if (parts.size() != parameters.size()) {
    std::string wanted = kind_of(operation).placeholder;
    for (const Parameter& parameter : parameters) {
      wanted += (&parameter == &parameters.front() ? ", from " : " and from ") +
                describe(parameter.allowed, parameter.unit);
    }
    throw value.refusal(wanted);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    *parameters[i].value = parts[i].number(parameters[i].allowed, parameters[i].unit);
  }
  return operation;
}

void require_valid(const FilterSettings& settings) {
  require_in_range("The number of operations", static_cast<double>(settings.operations.size()),
                   limits::operations);
  try {
    validate(settings);
  } catch (const Error& error) {
    throw Error(error.kind(), "--" + error.cause(), error.fix());
  }
}

}  // namespace

void FilterFlags::add_to(Flags& flags) {
  flags.heading("Operations, applied in the order given");
  for (const OperationKind& kind : operation_kinds()) {
    flags.each(kind.flag, kind.placeholder, kind.help, [this, &kind](const FlagValue& value) {
      operations_.push_back({kind.usual, value});
    });
  }
  flags.heading("Their settings: once for all, or once for each in turn");
  const auto add = [&](const char* flag, const char* placeholder, const std::string& help) {
    flags.each(flag, placeholder, help,
               [&given = qualifiers_[flag]](const FlagValue& value) { given.push_back(value); });
  };
  add("--order", "N",
      fmt::format("Steepness of the three passes and the notch (default {})", Lowpass{}.order));
  add("--balance", "B",
      fmt::format("Wiener's; more gives less noise (default {})", Wiener{}.balance));
  add("--iterations", "N",
      fmt::format("Richardson-Lucy's steps (default {})", RichardsonLucy{}.iterations));
  add("--bloom-kernel", "FILE", "In place of the diffraction by a bladed aperture");
  flags.heading("Picture");
  flags.value("--boundary", "NAME", "Beyond the edges: mirror (default), clamp, zero or wrap",
              [this](const FlagValue& value) {
                boundary_ = static_cast<Boundary>(
                    value.index_in({std::begin(boundary_names), std::end(boundary_names)}));
              });
}

template <class Value, class Read>
void FilterFlags::qualify(FilterSettings& settings, const std::string& flag, const char* owners,
                          Value* (*place_in)(Operation&), const Read& read) const {
  std::vector<Value> values;
  for (const FlagValue& value : qualifiers_.at(flag)) {
    values.push_back(read(value));
  }
  if (values.empty()) {
    return;
  }
  std::vector<Value*> places;
  for (Operation& operation : settings.operations) {
    if (Value* place = place_in(operation)) {
      places.push_back(place);
    }
  }
  if (places.empty()) {
    throw Error(ErrorKind::invalid_input, fmt::format("{} has nothing to apply to.", flag),
                fmt::format("Add {}, or leave it out.", owners));
  }
  if (values.size() != 1 && values.size() != places.size()) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} is given {} times, and applies to {} of the operations.", flag,
                            values.size(), places.size()),
                "Give it once for all of them, or once for each.");
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    *places[i] = values[i % values.size()];
  }
}

FilterSettings FilterFlags::settings() const {
  FilterSettings settings{{}, boundary_};
  for (const Given& given : operations_) {
    settings.operations.push_back(operation_from(given.usual, given.value));
  }
  qualify(settings, "--order", "--lowpass, --highpass, --bandpass or --notch", order_of,
          [](const FlagValue& value) { return value.integer(limits::order); });
  qualify(settings, "--balance", "--wiener", balance_of,
          [](const FlagValue& value) { return value.number(limits::balance); });
  qualify(settings, "--iterations", "--richardson-lucy", iterations_of,
          [](const FlagValue& value) { return value.integer(limits::iterations); });
  qualify(settings, "--bloom-kernel", "--bloom", bloom_kernel_of, table_from);
  require_valid(settings);
  return settings;
}

}  // namespace spindrift::demo
