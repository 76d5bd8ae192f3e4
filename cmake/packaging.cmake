# What `cmake --install` installs, and the .deb and tarball that `cpack` makes of it.
# The annotation library has its own rules, beside its source.
install(TARGETS gatord)
if(APDKIT_RECORDER_ONLY)
  return()
endif()

set(programs config-gen gatord apd)
set(own_data "${CMAKE_INSTALL_DATADIR}/apdkit")
install(TARGETS config-gen apd)
file(GLOB database_files CONFIGURE_DEPENDS cpu-db/*.xml)
install(FILES ${database_files} DESTINATION "${own_data}/cpu-db")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY samples/configurations DESTINATION "${CMAKE_INSTALL_DOCDIR}/samples")

# The boards' gatords, for `config-gen --bundle`: whichever have been built by the time of installing.
set(APDKIT_BOARD_BUILDS "${PROJECT_SOURCE_DIR}/build" CACHE PATH "The folder that holds the armhf, arm64 and armel builds")
foreach(arch armhf arm64 armel)
  set(gatord "${APDKIT_BOARD_BUILDS}/${arch}/bin/gatord")
  install(PROGRAMS "${gatord}" DESTINATION "${own_data}/boards/${arch}" OPTIONAL)
  install(CODE "if(NOT EXISTS [[${gatord}]])
                  message(NOTICE \"There is no gatord for ${arch} to install; scripts/build ${arch} makes one.\")
                endif()")
endforeach()

install(FILES packaging/complete packaging/read-help.awk DESTINATION "${own_data}/completion")
install(FILES packaging/apdkit.zsh DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" RENAME _apdkit)
foreach(program IN LISTS programs)
  install(FILES packaging/apdkit.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
          RENAME ${program})
endforeach()

# A manual page is made by running its program, which a cross build cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/man")
  foreach(program IN LISTS programs)
    set(page "${PROJECT_BINARY_DIR}/man/${program}.1")
    add_custom_command(
      OUTPUT "${page}"
      COMMAND sh "${PROJECT_SOURCE_DIR}/packaging/manual-page" $<TARGET_FILE:${program}> ${PROJECT_VERSION} "${page}"
      DEPENDS ${program} packaging/manual-page packaging/read-help.awk
      VERBATIM)
    list(APPEND pages "${page}")
  endforeach()
  add_custom_target(manual_pages ALL DEPENDS ${pages})
  install(FILES ${pages} DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The apdkit project")
set(CPACK_PACKAGE_VENDOR apdkit)
set(CPACK_PACKAGE_DESCRIPTION "config-gen chooses the counters, gatord records on the board, and apd reports on the host.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "apdkit-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see a library that is loaded at run time.
file(STRINGS "${capstone_INCLUDE_DIR}/capstone/capstone.h" capstone_version REGEX "^#define CS_API_MAJOR ")
string(REPLACE "#define CS_API_MAJOR " libcapstone CPACK_DEBIAN_PACKAGE_DEPENDS "${capstone_version}")
include(CPack)
