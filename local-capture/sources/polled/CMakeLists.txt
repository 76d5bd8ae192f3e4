apdkit_library(recorder_polled formats_stream cpu_db Threads::Threads)
