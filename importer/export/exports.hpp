// A selection in other tools' formats.
#pragma once

#include "importer/views/analysis.hpp"
#include "importer/writers/output.hpp"

namespace apdkit::importer {

struct ExportFormat {
  std::string_view name;
  void (*write)(Analysis& analysis, Output& out);

  // Whether a file that starts so is an earlier export, which may be replaced.
  bool (*recognises)(std::string_view start);
};

extern const ExportFormat folded_format;
extern const ExportFormat pprof_format;
extern const ExportFormat perfetto_format;

}  // namespace apdkit::importer
