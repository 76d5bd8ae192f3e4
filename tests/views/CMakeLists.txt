apdkit_tests()

add_executable(known_capture EXCLUDE_FROM_ALL known/capture.cpp)
target_link_libraries(known_capture PRIVATE formats_apd)
add_dependencies(tests known_capture)
