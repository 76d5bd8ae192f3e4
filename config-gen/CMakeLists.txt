add_subdirectory(options)
add_subdirectory(choose)
add_subdirectory(files)
add_subdirectory(print)
add_subdirectory(commands)

add_executable(config-gen main.cpp)
target_link_libraries(config-gen PRIVATE config_gen_commands)
