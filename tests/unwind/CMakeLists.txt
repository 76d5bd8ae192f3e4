apdkit_tests(importer_unwind)

foreach(tool inspect_binary walk_stack compare_stacks)
  add_executable(${tool} EXCLUDE_FROM_ALL tools/${tool}.cpp)
  add_dependencies(tests ${tool})
endforeach()
target_link_libraries(inspect_binary PRIVATE importer_symbols)
target_link_libraries(walk_stack PRIVATE importer_unwind)
target_link_libraries(compare_stacks PRIVATE importer_read importer_resolve)
