target_sources(spindrift PRIVATE
  camera.cpp
  camera_rig.cpp
  classic_scene.cpp
  live_ocean.cpp
  live_wake.cpp
  look_controls.cpp
  ocean_command.cpp
  ocean_view.cpp
  open_sea_scene.cpp
  scene_controls.cpp
  sea_controls.cpp
  surveys.cpp)
