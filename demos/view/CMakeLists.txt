target_sources(spindrift PRIVATE
  hud.cpp
  offscreen.cpp
  render_target.cpp
  run_report.cpp
  shader.cpp
  view_loop.cpp
  view_options.cpp
  window.cpp)
