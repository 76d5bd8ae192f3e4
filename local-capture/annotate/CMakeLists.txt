# The library that programs link. It is plain C, and position-independent so that it can go into a shared library.
add_library(streamline_annotate STATIC annotate.c definitions.c link.c process.c ring.c writer.c)
add_library(apdkit::annotate ALIAS streamline_annotate)
set_target_properties(streamline_annotate PROPERTIES
  POSITION_INDEPENDENT_CODE ON EXPORT_NAME annotate ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_compile_definitions(streamline_annotate PRIVATE _GNU_SOURCE)
target_compile_options(streamline_annotate PRIVATE -O2 -fno-semantic-interposition -funwind-tables)
target_include_directories(streamline_annotate
  PRIVATE "${PROJECT_SOURCE_DIR}"
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(streamline_annotate INTERFACE -pthread)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(apdkit-config-version.cmake COMPATIBILITY SameMajorVersion)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/apdkit")
file(RELATIVE_PATH include_from_pkgconfig "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(apdkit-annotate.pc.in apdkit-annotate.pc @ONLY)

install(TARGETS streamline_annotate EXPORT apdkit-config ARCHIVE COMPONENT annotate)
install(FILES include/streamline_annotate.h TYPE INCLUDE COMPONENT annotate)
install(EXPORT apdkit-config NAMESPACE apdkit:: DESTINATION "${package_folder}" COMPONENT annotate)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/apdkit-config-version.cmake" DESTINATION "${package_folder}"
        COMPONENT annotate)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/apdkit-annotate.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
        COMPONENT annotate)
