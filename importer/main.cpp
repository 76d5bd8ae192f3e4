// apd: reads captures and reports on them.
#include "importer/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace apdkit;
  return run_program("apd", [&] {
    const auto arguments = importer::parse_arguments(argc, argv);
    return arguments ? importer::run_command(*arguments) : ExitStatus::done;
  });
}
