apdkit_tests()

add_executable(made_up_capture EXCLUDE_FROM_ALL made_up/capture.cpp)
target_link_libraries(made_up_capture PRIVATE formats_apd)
target_compile_options(made_up_capture PRIVATE -O1)
add_dependencies(tests made_up_capture)
