apdkit_library(recorder_kernel formats_perf Threads::Threads)
