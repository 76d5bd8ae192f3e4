# What the cross files share. Each setting is a CMake variable or, failing that, an environment variable:
#   CROSS_COMPILE  the compiler's prefix, such as /opt/sdk/bin/arm-linux-; Debian's by default
#   SYSROOT        the target's root, with pugixml, LZ4 and zlib; by default the ones that scripts/build unpacks
set(CMAKE_SYSTEM_NAME Linux)
set(CROSS_COMPILE "$ENV{CROSS_COMPILE}" CACHE STRING "Prefix of the cross compiler")
set(SYSROOT "$ENV{SYSROOT}" CACHE STRING "Root of the target's headers and libraries")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSS_COMPILE SYSROOT)

if(NOT CROSS_COMPILE)
  set(CROSS_COMPILE ${debian_triplet}-)
endif()
set(CMAKE_C_COMPILER ${CROSS_COMPILE}gcc)
set(CMAKE_CXX_COMPILER ${CROSS_COMPILE}g++)
set(CMAKE_LIBRARY_ARCHITECTURE ${debian_triplet})

if(SYSROOT)
  set(CMAKE_SYSROOT "${SYSROOT}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(CMAKE_FIND_ROOT_PATH "$ENV{XDG_CACHE_HOME}/apdkit/${APDKIT_BOARD_ARCH}/libraries")
else()
  set(CMAKE_FIND_ROOT_PATH "$ENV{HOME}/.cache/apdkit/${APDKIT_BOARD_ARCH}/libraries")
endif()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
