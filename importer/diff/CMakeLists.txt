apdkit_library(importer_diff importer_views pkg::fmt)
