#pragma once

#include <optional>
#include <string>

#include "base/units.hpp"
#include "importer/query/stacks/source_files.hpp"

namespace apdkit::importer {

struct ViewOptions {
  std::string capture_name;  // printable
  std::optional<TimeNs> interval_ns;
  bool per_core = false;
  bool per_process = false;
  bool each = false;  // a row for each occurrence of a region
  bool inlines = false;
  bool bottom_up = false;
  std::string function;
  double min_percent = 0;
  std::optional<uint32_t> depth;
  SourceOptions sources;
};

}  // namespace apdkit::importer
