apdkit_library(importer_symbols_elf formats_stream pkg::deflate pkg::dw pkg::elf pkg::iberty pkg::lzma pkg::zstd)
