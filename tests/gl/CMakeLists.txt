target_sources(spindrift-tests PRIVATE
  context_test.cpp
  filter_test.cpp
  lent_test.cpp
  manners_test.cpp
  moved_test.cpp
  ocean_test.cpp
  shared_buffer_test.cpp
  soak_test.cpp
  water_test.cpp)
