target_sources(spindrift PRIVATE
  doctor_command.cpp
  machine_checks.cpp
  terminal_report.cpp)
