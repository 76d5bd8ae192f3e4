// config-gen's command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/xml/session.hpp"

namespace apdkit::configgen {

enum class Job { generate, list_cpus, list_boards, list_counters, list_metrics, list_presets, search, check };

struct Options {
  Job job = Job::generate;

  std::vector<std::string> cpus;
  std::string board;
  std::string cpuinfo_file;
  std::string probe_file;
  std::vector<std::string> database_folders;
  std::vector<std::string> events_files;

  std::vector<std::string> counter_lists;
  std::vector<std::string> sample_on;
  bool multiplex = false;
  bool passes = false;

  xml::Session session;

  std::string folder = ".";
  bool bundle = false;
  std::string arch;  // of the bundle's gatord; empty to go by the CPU
  std::optional<int> gator_release;
  bool force = false;

  std::vector<std::string> search_words;
  std::vector<std::string> files_to_check;
  bool json = false;
  bool strict = false;

  bool adds_to_database() const { return !database_folders.empty() || !events_files.empty(); }
};

// Nothing when --help or --version has been answered. Throws Error.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace apdkit::configgen
