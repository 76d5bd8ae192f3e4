// Follows the /tmp/perf-PID.map files in which JIT runtimes name their code.
#pragma once

#include <map>

#include "base/files.hpp"
#include "local-capture/output/naming/findings.hpp"
#include "local-capture/output/naming/needs.hpp"

namespace apdkit::recorder {

class JitMaps {
 public:
  JitMaps(std::string system_root, Findings& findings) : system_root_(std::move(system_root)), findings_(findings) {}

  void add(const Needs& needs);
  bool following() const { return !maps_.empty(); }
  void forget() { maps_.clear(); }

  // Stores new lines, up to about this much. Tells whether there may be more.
  bool read_new_lines(uint64_t most_bytes);

 private:
  struct Map {
    std::string path;  // as the process sees it, from here
    uid_t owner = 0;
    int64_t started_ns = 0;  // the date at which the process began, where that is known
    UniqueFd file;
    uint64_t stored_bytes = 0;
    uint32_t segment = 0;
  };

  Map describe(Pid pid) const;
  void open(Pid pid, Map& map) const;
  bool read_new_lines(Pid pid, Map& map, uint64_t& most_bytes);

  std::string system_root_;
  Findings& findings_;
  std::map<Pid, Map> maps_;
};

}  // namespace apdkit::recorder
