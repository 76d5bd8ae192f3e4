apdkit_tests(importer_unwind)

add_executable(inspect_binary EXCLUDE_FROM_ALL inspect/main.cpp)
target_link_libraries(inspect_binary PRIVATE importer_symbols)
add_dependencies(tests inspect_binary)
