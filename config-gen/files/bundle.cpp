#include "config-gen/files/bundle.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/shell.hpp"
#include "base/text.hpp"

namespace apdkit::configgen {
namespace {

constexpr std::string_view script_template =
#include "run_script.inc"
    ;

constexpr std::string_view this_machine = "host";

// The "./NAME" that the session's command starts with, if it does.
std::string program_on_card(const xml::Session& session) {
  const std::vector<std::string_view> command = words(session.command);
  if (command.empty() || !session.working_folder.empty()) return "";
  const std::string_view first = command.front();
  return std::string(first.starts_with("./") && !first.contains("..") && shell_word(first) == first ? first : "");
}

// Where it is installed, then where a preset's build and a plain one leave it.
std::optional<std::string> read_gatord(std::string_view arch) {
  const std::string folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  if (arch == this_machine) return try_read_file(folder + "/gatord");
  for (const std::string& place :
       {cat(APDKIT_BOARDS_FROM_BIN "/", arch), cat("../../", arch, "/bin"), cat("../", arch, "/bin")}) {
    if (std::optional<std::string> bytes = try_read_file(cat(folder, '/', place, "/gatord"))) return bytes;
  }
  return std::nullopt;
}

std::string_view arch_for(const cpudb::Database& database, const Target& target) {
  const std::string machine = target.probe ? target.probe->machine : "";
  const cpudb::Core& core = database.core_of(target.clusters.front());
  if (machine == "aarch64") return "arm64";
  if (machine.starts_with("armv5") || machine.starts_with("armv6") || core.arch.starts_with("armv6")) return "armel";
  if (machine.starts_with("arm") || core.arch.starts_with("armv7") || core.id == "cortex-a32") return "armhf";
  return core.is_arm() || target.clusters.front().midr != 0 ? "arm64" : this_machine;
}

// A 64-bit core may run a 32-bit kernel, and an unlisted core may be of any age. Only a probe file can tell.
std::string_view spare_arch(const cpudb::Database& database, const Target& target, const Options& options) {
  if (!options.arch.empty() || target.probe || arch_for(database, target) != "arm64") return "";
  return target.clusters.front().core.empty() ? "armel" : "armhf";
}

OutputFile gatord_file(std::string name, std::string bytes) {
  const auto is_one_of_ours = [](std::string_view existing) {
    constexpr std::string_view archs[] = {"armhf", "arm64", "armel", this_machine};
    return std::ranges::any_of(archs, [&](std::string_view arch) { return read_gatord(arch) == existing; });
  };
  return {.name = std::move(name), .content = std::move(bytes), .executable = true, .may_replace = is_one_of_ours};
}

std::string script_for(const xml::Session& session, const std::vector<std::string>& session_files,
                       std::string_view for_32_bits) {
  std::string script(script_template);
  const auto fill = [&](std::string_view mark, std::string_view value) {
    script.replace(script.find(mark), mark.size(), shell_word(value));
  };
  fill("%SESSIONS%", join(session_files, " "));
  fill("%ALLOW_COMMAND%", session.command.empty() ? "" : "-a");
  const bool ends = session.duration_ns != 0 || (!session.command.empty() && session.stop_with_command != false);
  fill("%ENDLESS_PASSES%", session_files.size() > 1 && !ends ? "yes" : "");
  fill("%GATORD_32_BIT%", cat("./", for_32_bits));
  fill("%PROGRAM%", program_on_card(session));
  return script;
}

}  // namespace

xml::Session bundled_session(xml::Session session) {
  if (!program_on_card(session).empty()) session.command = cat("${CARD_COPY}", trim(session.command));
  return session;
}

std::vector<OutputFile> bundle_files(const cpudb::Database& database, const Target& target, const Options& options,
                                     const std::vector<std::string>& session_files) {
  const std::string_view arch = options.arch.empty() ? arch_for(database, target) : options.arch;
  std::optional<std::string> gatord = read_gatord(arch);
  if (!gatord) {
    throw Error(cat("this copy of apdkit has no gatord for ", arch, ", which ", target.name(),
                    " needs; build it with: scripts/build ", arch == this_machine ? "default" : arch,
                    " (and install again, if apdkit is installed)"));
  }
  std::vector<OutputFile> files{gatord_file("gatord", std::move(*gatord))};
  const std::string_view spare = spare_arch(database, target, options);
  if (std::optional<std::string> bytes = spare.empty() ? std::nullopt : read_gatord(spare)) {
    files.push_back(gatord_file(cat("gatord-", spare), std::move(*bytes)));
  }
  files.push_back(stamped_script("run.sh", script_for(options.session, session_files, files.back().name)));
  return files;
}

std::vector<std::string> bundle_notes(const cpudb::Database& database, const Target& target, const Options& options) {
  std::vector<std::string> notes;
  if (const std::string_view spare = spare_arch(database, target, options); !spare.empty() && !read_gatord(spare)) {
    notes.push_back(
        cat("this card works only if the board's kernel is 64-bit; for any kernel, first run: scripts/build ", spare));
  }
  if (utsname own{}; options.arch.empty() && arch_for(database, target) == this_machine && ::uname(&own) == 0) {
    notes.push_back(cat("the target is no Arm core, so the card has this machine's own gatord, for ",
                        std::string_view(own.machine), "; for an Arm board, add --arch or use --cpu armv8-generic"));
  }
  const std::string program = program_on_card(options.session);
  if (!program.empty() && !path_exists(cat(options.folder, '/', program))) {
    notes.push_back(cat("the session runs ", program, ", so copy that into ", options.folder, " too"));
  }
  return notes;
}

}  // namespace apdkit::configgen
