# ARMv7 and up, hard float.
set(APDKIT_BOARD_ARCH armhf)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(debian_triplet arm-linux-gnueabihf)
include("${CMAKE_CURRENT_LIST_DIR}/cross.cmake")
