target_sources(spindrift PRIVATE
  sea_flags.cpp)
