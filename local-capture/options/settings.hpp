// What the command line and the session file ask for together.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/stream/records.hpp"
#include "formats/xml/configuration.hpp"
#include "formats/xml/session.hpp"

namespace apdkit::recorder {

enum class Command { record, probe, print, mark, help, version };

struct Settings {
  Command command = Command::record;
  xml::Session session;  // with the options applied
  std::string session_path;
  std::string configuration_path;
  std::string output;  // for a capture, its name from either source
  std::vector<std::string> database_files;
  std::vector<xml::CounterRequest> counters;
  std::vector<xml::CounterRequest> sample_on;

  std::vector<std::string> program;  // to start
  std::vector<Pid> pids;
  std::string awaited_process;
  bool allow_command = false;
  bool reset_signals = false;
  bool follow_children = true;
  bool kernel_asked_for = false;  // by -k no

  std::optional<uint32_t> stack_bytes;
  std::optional<uint32_t> ring_pages;
  std::optional<uint32_t> pmu_counters;

  bool strict = false;
  bool debug = false;
  bool keep_log = false;
  std::vector<std::string> printed;
  std::string marker;
  std::vector<Notice> notices;

  bool has_program() const { return !program.empty() || !pids.empty() || !awaited_process.empty(); }
  bool to_standard_output() const { return output == "-"; }
};

constexpr uint32_t max_stack_bytes = 63 * kib;  // the size of one of the kernel's records has 16 bits

// `arguments` start after the program's name. Reads the session file. Throws Error.
Settings read_settings(std::span<const std::string> arguments);

// The file given, else the one beside the session file, else the one beside gatord, else the defaults; and the
// counters of the command line, which stand in for any file that was not named. Throws Error.
xml::Configuration choose_configuration(const Settings& settings, const std::string& own_path);

}  // namespace apdkit::recorder
