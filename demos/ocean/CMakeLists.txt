target_sources(spindrift PRIVATE
  camera.cpp
  classic_scene.cpp
  clipmap.cpp
  live_ocean.cpp
  ocean_command.cpp
  ocean_view.cpp
  open_sea_scene.cpp
  sea_controls.cpp)
