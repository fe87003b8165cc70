target_sources(spindrift PRIVATE
  bake_command.cpp
  frame_files.cpp
  frame_writer.cpp
  held_signals.cpp)
