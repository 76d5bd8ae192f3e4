#pragma once

#include "base/error.hpp"
#include "importer/cli/arguments.hpp"

namespace apdkit::importer {

ExitStatus run_command(const Arguments& arguments);

}  // namespace apdkit::importer
