// apd's command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importer/query/filter/selection.hpp"
#include "importer/views/options.hpp"

namespace apdkit::importer {

enum class Command : uint8_t { import_capture, info, report, export_capture, diff };

struct Arguments {
  Command command = Command::info;
  std::string capture;  // for diff, the one from before
  std::string after;
  std::vector<std::string> symbol_folders;
  Filter filter;
  bool strict = false;

  std::string view = "summary";
  std::string format = "text";
  ViewOptions options;
  std::optional<size_t> row_limit;
  std::optional<size_t> width;

  std::string output;
  bool force = false;
  std::vector<std::string> fail_above;
};

// Nothing if it printed the help or the version. Throws Error for wrong usage.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

}  // namespace apdkit::importer
