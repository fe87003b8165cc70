target_sources(spindrift_engine PRIVATE
  api.cpp
  context_mark.cpp
  deletion_queue.cpp
  gl_name.cpp
  gl_timer.cpp
  host_picture.cpp
  objects.cpp
  outlet.cpp
  route.cpp
  shared_buffer.cpp
  transfer.cpp)
