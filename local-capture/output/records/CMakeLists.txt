apdkit_library(recorder_records recorder_naming)
# The filter reads every word of every stack copy, so speed counts for more than size on boards too.
set_source_files_properties(stack_filter.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-O2>)
