apdkit_library(importer_read_perf_data importer_read_kernel pkg::zstd Threads::Threads)
