target_sources(spindrift_engine PRIVATE
  look.cpp)
