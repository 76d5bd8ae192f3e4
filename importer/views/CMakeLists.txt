apdkit_library(importer_views importer_writers Threads::Threads)
