apdkit_library(formats_apd formats_stream formats_xml pkg::lz4 pkg::zlib)
# Every sample passes through here, so speed counts for more than size on boards too.
set_source_files_properties(data_encoder.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-O2>)
if(NOT APDKIT_RECORDER_ONLY)
  add_subdirectory(read)
endif()
