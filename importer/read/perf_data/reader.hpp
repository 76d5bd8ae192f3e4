// Reads what Linux perf records.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/stream/sink.hpp"

namespace apdkit::importer::perf_data {

struct Request {
  std::string name;                  // for messages
  std::vector<std::string> folders;  // where the target's kallsyms and perf-PID.map files may be
  std::string running_kallsyms;      // the path of this host's
  std::function<void(double)> progress;
  int64_t written_at_ns = 0;  // the capture's date: a file of this host that has changed since is not the one that ran
};

// The first file has the header. Any others are the data.N of a folder that `perf record --threads` wrote.
void read_files(const std::vector<Blob>& files, const Request& request, RecordSink& sink);

// Pipe mode, from a descriptor whose first pipe_header_bytes have been read.
void read_pipe(int fd, const Request& request, RecordSink& sink);

}  // namespace apdkit::importer::perf_data
