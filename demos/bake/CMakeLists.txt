target_sources(spindrift PRIVATE
  bake_command.cpp
  bake_folder.cpp
  folder_lock.cpp
  frame_files.cpp
  frame_writer.cpp
  held_signals.cpp
  input_digests.cpp
  summary.cpp)
