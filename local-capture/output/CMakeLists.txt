add_subdirectory(storage)
add_subdirectory(naming)
add_subdirectory(records)
apdkit_library(recorder_output recorder_records)
