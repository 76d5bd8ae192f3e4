apdkit_tests(importer_read)
