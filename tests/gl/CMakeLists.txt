target_sources(spindrift-tests PRIVATE
  filter_test.cpp
  lent_test.cpp
  manners_test.cpp
  ocean_test.cpp
  shared_buffer_test.cpp
  soak_test.cpp
  water_test.cpp)
