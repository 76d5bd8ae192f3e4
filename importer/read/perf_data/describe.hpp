// From a perf.data's header to the capture's description and counters.
#pragma once

#include "importer/read/perf_data/header.hpp"

namespace apdkit::importer::perf_data {

struct Described {
  Description description;
  std::vector<CounterInfo> counters;  // the default weight first
  std::vector<Notice> notices;
};

// Also settles what each of the header's events is used for.
Described describe(Header& header);

// A killed perf has not said what it ran on, but its mappings give it away. Empty if this one does not.
std::string_view machine_by_mapping(const Mapping& mapping, bool of_kernel);

}  // namespace apdkit::importer::perf_data
