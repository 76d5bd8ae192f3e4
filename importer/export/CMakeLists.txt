apdkit_library(importer_export importer_writers pkg::protozero pkg::zlib)
