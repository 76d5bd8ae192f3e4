#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): that fails the test, as it should
int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
