add_subdirectory(elf)
add_subdirectory(code)
apdkit_library(importer_symbols importer_symbols_code pkg::capstone ${CMAKE_DL_LIBS})
