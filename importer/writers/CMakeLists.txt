apdkit_library(importer_writers importer_query pkg::json)
