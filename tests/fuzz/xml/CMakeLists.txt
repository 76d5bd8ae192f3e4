apdkit_fuzzer(cpu_db)
