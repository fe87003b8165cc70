target_sources(spindrift PRIVATE
  array_transform.cpp
  fft_command.cpp
  picture_planes.cpp)
