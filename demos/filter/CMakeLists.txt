target_sources(spindrift PRIVATE
  filter_command.cpp
  filter_flags.cpp
  filter_view.cpp
  live_filter.cpp
  operation_kinds.cpp
  operation_list.cpp
  painted_mask.cpp
  pane_painter.cpp
  panes.cpp
  samples.cpp
  saver.cpp)
