apdkit_fuzzer(formats_apd)
