file(GLOB tables CONFIGURE_DEPENDS ../*.xml)
set(packed "${CMAKE_CURRENT_BINARY_DIR}/packed_files.cpp")
add_custom_command(OUTPUT "${packed}" DEPENDS ${tables} embed.cmake VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${packed}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")

apdkit_library(cpu_db_database formats_xml pkg::zlib)
target_sources(cpu_db_database PRIVATE "${packed}")
