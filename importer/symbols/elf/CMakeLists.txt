apdkit_library(importer_symbols_elf formats_stream pkg::dw pkg::elf pkg::iberty pkg::lzma pkg::zlib pkg::zstd)
