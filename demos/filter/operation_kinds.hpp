#pragma once

#include <span>
#include <vector>

#include "spindrift/filter_settings.hpp"

// What the flags and the sliders both need to know of each operation.

namespace spindrift::demo {

struct OperationKind {
  const char* flag;
  const char* placeholder;
  const char* title;
  const char* help;
  Operation usual;
};

std::span<const OperationKind> operation_kinds();
const OperationKind& kind_of(const Operation& operation);

/// One of the numbers that follow an operation's flag.
struct Parameter {
  const char* name;
  const char* help;
  const char* unit;
  double* value;
  Range allowed;
  Range usual;  ///< A slider's travel.
};

/// In the flag's order. They point into `operation`, as do the results below.
std::vector<Parameter> parameters_of(Operation& operation);

// Each is null for an operation that has none.
SharedTable* required_table_of(Operation& operation);
SharedTable* bloom_kernel_of(Operation& operation);
int* order_of(Operation& operation);
int* iterations_of(Operation& operation);
double* balance_of(Operation& operation);

inline constexpr const char* boundary_names[] = {"mirror", "clamp", "zero", "wrap"};

}  // namespace spindrift::demo
