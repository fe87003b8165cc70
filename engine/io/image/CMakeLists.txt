target_sources(spindrift_io PRIVATE array.cpp file_type.cpp image.cpp output_format.cpp table.cpp)
if(SPINDRIFT_IMAGE_FILES)
  target_sources(spindrift_io PRIVATE channels.cpp decode.cpp encode.cpp exr_window.cpp icc.cpp
                                      metadata.cpp pixel_algebra.cpp png_curve.cpp source_file.cpp
                                      structure.cpp)
else()
  target_sources(spindrift_io PRIVATE no_codecs.cpp)
endif()
