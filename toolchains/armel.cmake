# ARMv5 and up, soft float: for ARM11 boards.
set(APDKIT_BOARD_ARCH armel)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(debian_triplet arm-linux-gnueabi)
include("${CMAKE_CURRENT_LIST_DIR}/cross.cmake")
