target_sources(spindrift PRIVATE
  doctor_command.cpp
  machine_checks.cpp
  real_kernels.cpp
  terminal_report.cpp)
