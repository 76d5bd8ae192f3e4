#include "local-capture/sources/perf/hidden_programs.hpp"

#include "base/text.hpp"

namespace apdkit::recorder {

void HiddenPrograms::exited(Pid tid) {
  constexpr size_t most_names = 8;
  const auto found = unmapped_.find(tid);
  if (found == unmapped_.end()) return;
  if (names_.size() < most_names) names_.insert(found->second);
  unmapped_.erase(found);
}

std::optional<Notice> HiddenPrograms::shortfall(bool never_started) const {
  if (names_.empty() && !never_started) return std::nullopt;
  return Notice{true,
                cat("The kernel gave nothing of ", names_.empty() ? "the program" : printable(join(names_, ", ")),
                    ", as it does for a program that is set-user-ID or unreadable."),
                "Run gatord as root."};
}

}  // namespace apdkit::recorder
