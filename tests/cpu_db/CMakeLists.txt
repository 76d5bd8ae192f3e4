apdkit_tests(cpu_db)
