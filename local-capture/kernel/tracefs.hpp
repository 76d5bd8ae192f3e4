#pragma once

#include "base/files.hpp"

namespace apdkit::recorder {

// The top folder of tracefs, if this user can have it. Where it is not mounted, it is mounted out of every other
// process's sight, and that mount ends with the descriptor.
UniqueFd open_tracefs();

}  // namespace apdkit::recorder
