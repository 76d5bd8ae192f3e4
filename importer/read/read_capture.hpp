#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/stream/sink.hpp"

namespace apdkit::importer {

// Called now and then with the share of the input that has been read, from 0 to 1.
using ReadProgress = std::function<void(double)>;

// Tells from its content what `path` is (an .apd folder or saved stream, Arm's .apc, perf.data) and delivers its
// records; "-" is standard input. Damage becomes Loss and Notice records; only a path that is no readable capture
// throws Error. A perf.data's kallsyms and perf-PID.map files are looked for in `symbol_folders` too.
void read_capture(const std::string& path, RecordSink& sink, const ReadProgress& progress,
                  const std::vector<std::string>& symbol_folders = {});

}  // namespace apdkit::importer
