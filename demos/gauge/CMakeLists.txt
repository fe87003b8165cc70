target_sources(spindrift PRIVATE
  gauge_command.cpp)
