apdkit_library(importer_cli importer_read importer_resolve importer_diff importer_export importer_html
               pkg::cli11)
target_compile_definitions(importer_cli PRIVATE APDKIT_VERSION="${PROJECT_VERSION}")
# Parsing takes no time, and optimising CLI11 fully takes longer than compiling all the rest of this folder. With -O0
# the linker would give the whole program this file's slow copies of std::string's functions.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O1)
