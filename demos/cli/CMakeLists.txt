target_sources(spindrift PRIVATE
  command_line.cpp
  console.cpp
  device_flags.cpp
  flag_value.cpp
  frame_flags.cpp)
