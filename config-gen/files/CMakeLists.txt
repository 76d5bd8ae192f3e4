# run.sh is built in, as a raw string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS run.sh)
file(READ run.sh script)
file(CONFIGURE OUTPUT run_script.inc CONTENT "R\"script(@script@)script\"\n" @ONLY)

# Relative, so that an unpacked tarball finds its gatords wherever it lies.
file(RELATIVE_PATH boards_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/apdkit/boards")

apdkit_library(config_gen_files config_gen_choose pkg::zlib)
target_include_directories(config_gen_files PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(config_gen_files PRIVATE APDKIT_BOARDS_FROM_BIN="${boards_from_bin}")
