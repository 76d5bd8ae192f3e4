apdkit_library(base)
target_compile_definitions(base PUBLIC APDKIT_VERSION="${PROJECT_VERSION}")
