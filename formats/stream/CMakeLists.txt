apdkit_library(formats_stream base)
