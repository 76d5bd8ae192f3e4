apdkit_library(config_gen_print config_gen_choose pkg::json)
