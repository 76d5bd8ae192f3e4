#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "base/shell.hpp"
#include "local-capture/commands/commands.hpp"
#include "local-capture/options/option_table.hpp"
#include "local-capture/sources/annotations/annotation_source.hpp"

namespace apdkit::recorder {
namespace {

// Started by init with a standard stream closed, gatord would write its messages into the first file that it opened.
void fill_standard_streams() {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
    if (::fcntl(fd, F_GETFD) < 0 && ::open("/dev/null", O_RDWR) < 0) ::open("/", O_RDONLY);
  }
}

ExitStatus run_command(const std::vector<std::string>& words) {
  const Settings settings = read_settings(std::span(words).subspan(1));
  cpudb::Database database;
  for (const std::string& path : settings.database_files) database.add_file(path);
  switch (settings.command) {
    case Command::record: return record(settings, database, shell_line(words));
    case Command::probe: return probe(settings, database);
    case Command::print: return print(settings, database);
    case Command::mark: send_marker(settings.marker); break;
    case Command::help: std::fputs(help_text().c_str(), stdout); break;
    case Command::version: std::puts("gatord (apdkit) " APDKIT_VERSION); break;
  }
  return ExitStatus::done;
}

}  // namespace
}  // namespace apdkit::recorder

int main(int argc, char** argv) {
  apdkit::recorder::fill_standard_streams();
  return apdkit::run_program("gatord", [&] { return apdkit::recorder::run_command({argv, argv + argc}); });
}
