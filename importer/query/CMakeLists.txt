add_subdirectory(filter)
add_subdirectory(amounts)
add_subdirectory(stacks)

apdkit_library(importer_query importer_query_stacks)
