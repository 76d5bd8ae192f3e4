apdkit_library(importer_export importer_views pkg::protozero pkg::zlib)
