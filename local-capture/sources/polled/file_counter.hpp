#pragma once

#include "local-capture/sources/polled/poller.hpp"

namespace apdkit::recorder {

// A user's own counter: the number in a file or, with a POSIX extended expression, the one that its first group
// matches. An expression with no group gives 1 while it matches and 0 while it does not.
PolledCounter open_file_counter(CounterInfo info, const std::string& path, const std::string& expression);

}  // namespace apdkit::recorder
