apdkit_tests(formats_xml)
