apdkit_library(config_gen_options cpu_db pkg::cli11)
