# Compiler settings that every target shares.
include(GNUInstallDirs)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and scanning would turn unity builds off
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
# g++ notes an ABI change of version 7 on 32-bit Arm, and version 12 sees overlaps in std::string that are not there.
# In a unity build it takes each source file for a header, and warns of the types that are private to it.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi;-Wno-restrict;-Wno-subobject-linkage>")
if(APDKIT_WERROR)
  add_compile_options(-Werror)
endif()
if(APDKIT_SANITIZERS)
  # Not for the C of the annotation library, which plain programs link. The tests' programs fork while they have
  # threads, which the sanitizers' allocators do not survive.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${APDKIT_SANITIZERS};-fno-sanitize-recover=undefined>")
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options("$<$<LINK_LANGUAGE:CXX>:-fsanitize=${APDKIT_SANITIZERS}>")
elseif(NOT APDKIT_RECORDER_ONLY)
  # The compiler's C++ library is newer than that of most systems that a package is installed on.
  add_link_options("$<$<LINK_LANGUAGE:CXX>:-static-libstdc++;-static-libgcc>")
endif()
add_link_options(LINKER:--gc-sections,--build-id)
# Cards are larger than 2 GiB and clocks pass 2038, on 32-bit boards too.
add_compile_definitions(_FILE_OFFSET_BITS=64 _TIME_BITS=64)
