#pragma once

#include <map>
#include <set>

#include "formats/stream/records.hpp"

namespace apdkit::recorder {

// The kernel takes a user's events off a process that execs a set-user-ID or unreadable program. That looks like an
// exit before the program's first mapping.
class HiddenPrograms {
 public:
  void exec(Pid pid, std::string_view name) { unmapped_[pid] = name; }
  void mapped(Pid pid) { unmapped_.erase(pid); }
  void mappings_lost() { unmapped_.clear(); }
  void exited(Pid tid);

  // Old kernels do not even give the exec, so all that shows is that the launched program `never_started`.
  std::optional<Notice> shortfall(bool never_started) const;

 private:
  std::map<Pid, std::string> unmapped_;
  std::set<std::string> names_;
};

}  // namespace apdkit::recorder
