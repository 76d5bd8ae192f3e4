// apd: reads captures and reports on them.
#include <malloc.h>

#include "importer/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace apdkit;
  // Left alone, the threshold rises when a large table is freed, and the next ones' memory is then never given back.
  mallopt(M_MMAP_THRESHOLD, 256 * kib);
  return run_program("apd", [&] {
    const auto arguments = importer::parse_arguments(argc, argv);
    return arguments ? importer::run_command(*arguments) : ExitStatus::done;
  });
}
