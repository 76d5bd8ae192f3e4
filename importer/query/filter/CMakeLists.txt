apdkit_library(importer_query_filter formats_stream cpu_db pkg::fmt)
