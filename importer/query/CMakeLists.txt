apdkit_library(importer_query formats_stream cpu_db pkg::fmt)
