apdkit_library(formats_apd_read formats_apd pkg::deflate Threads::Threads)
