// Reports as text, CSV and JSON.
#pragma once

#include <optional>

#include "importer/writers/output.hpp"
#include "importer/writers/report.hpp"

namespace apdkit::importer {

struct WriteOptions {
  std::optional<size_t> row_limit;  // 0 for none
  size_t width = 100;               // of text; 0 for no limit
  bool colour = false;

  size_t rows_of(const Table& table, size_t usual_limit = 0) const {
    const size_t limit = row_limit.value_or(usual_limit);
    return limit == 0 ? table.row_count : std::min(limit, table.row_count);
  }
};

void write_text(const Report& report, const WriteOptions& options, Output& out);
void write_json(const Report& report, const WriteOptions& options, Output& out);

// Its first table only. The caller shows the quality and notes beside it.
void write_csv(const Report& report, const WriteOptions& options, Output& out);
void write_quality(const std::vector<QualityLine>& lines, const WriteOptions& options, Output& out);

}  // namespace apdkit::importer
