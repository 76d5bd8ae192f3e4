#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/files.hpp"
#include "base/text.hpp"
#include "local-capture/commands/board_checks.hpp"
#include "local-capture/commands/commands.hpp"

namespace apdkit::recorder {
namespace {

// An earlier probe may be replaced, and nothing else.
void refuse_other_file(const std::string& path) {
  if (!path_exists(path)) return;
  try {
    xml::read_probe(path);
  } catch (const Error&) {
    throw Error(cat(path, " exists and is not a probe file; give -o another name"));
  }
}

void write_synced(const std::string& path, const std::string& text) {
  const UniqueFd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), as_bytes(text)) || ::fsync(file.get()) != 0)
    throw errno_error("cannot write " + path);
  ::fsync(open_to_read(parent_folder(path)).get());
}

}  // namespace

ExitStatus probe(const Settings& settings, const cpudb::Database& database) {
  const std::string& path = settings.output;
  const bool to_file = !path.empty() && path != "-";
  if (to_file) refuse_other_file(path);
  const xml::Probe found = check_board(*linux_kernel(), database, to_file ? parent_folder(path) : ".");
  std::fputs((path == "-" ? xml::probe_text(found) : checks_text(found)).c_str(), stdout);
  if (to_file) {
    std::fflush(stdout);
    write_synced(path, xml::probe_text(found));
    say("gatord", cat("wrote ", path, "; on the host, run config-gen --probe ", base_name(path)));
  }
  const bool all_pass = std::ranges::all_of(found.checks, &xml::ProbeCheck::passed);
  return settings.strict && !all_pass ? ExitStatus::strict : ExitStatus::done;
}

}  // namespace apdkit::recorder
