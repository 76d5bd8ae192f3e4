apdkit_tests()
