apdkit_library(recorder_commands recorder_options recorder_program recorder_perf recorder_polled recorder_annotations
               recorder_output)
