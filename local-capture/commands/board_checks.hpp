// The answer to "will this board work?".
#pragma once

#include "local-capture/probe/board.hpp"

namespace apdkit::recorder {

// Tries everything, and looks at the folder that captures would go to.
xml::Probe check_board(Kernel& kernel, const cpudb::Database& database, const std::string& folder);

std::string checks_text(const xml::Probe& probe);

}  // namespace apdkit::recorder
