apdkit_library(importer_html_data importer_views pkg::json pkg::zlib)
