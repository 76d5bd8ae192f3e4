apdkit_library(formats_xml formats_stream pkg::pugixml)
